/* The tree as the browser shows it: at which revision, and with what change marked in its files. */
#ifndef WEND_QUERY_CHANGES_VERSION_H
#define WEND_QUERY_CHANGES_VERSION_H

#include "query/changes/patched.h"
#include "syntax/text/line_diff.h"
#include "tree/comparison.h"

/* The path under which a version has its commit's or its mail's message. No tree can have it. */
#define VERSION_MESSAGE_PATH ".git/message"

typedef enum {
    AGAINST_NOTHING,
    AGAINST_BASE,   /* a commit, or nothing at all if `base` is zeroed */
    AGAINST_PARENT, /* of `revision` */
    AGAINST_PATCH,  /* the other side of `patch` */
} Against;

/* NULL stands for a zeroed one: the tree that wend was opened on. */
typedef struct {
    ObjectId revision; /* zeroed for that tree's */
    Against against;
    ObjectId base;
    Str patch;
    Str start; /* the folder that the patch's paths may begin in */
} Version;

/* A file, and the text that it is compared with. Start zeroed. */
typedef struct {
    Buffer text;
    Buffer other;
    Str other_path; /* where the base has the file; lasts as long as the reader */
    Hunks hunks;    /* from `other` to `text` */
    bool is_before; /* `other` is the later one, as with a patch that is not applied */
} VersionFile;

/* Reads the files of one version, on one thread. Set the first three and zero the rest. */
typedef struct {
    const Snapshot
        *snapshot; /* of the version's revision, or of the tree that wend was opened on */
    Version version;
    const Cancel *cancel;

    bool is_listed;
    FilePairs pairs;
    Patch patch;
    PatchedFiles patched;
    Arena arena;
} VersionReader;

/* Runs git. Afterwards a reader that was AGAINST_PARENT is AGAINST_BASE. */
bool version_read(VersionReader *reader, Str path, VersionFile *file, Error *error);

void version_free_file(VersionFile *file);
void version_free_reader(VersionReader *reader);

#endif
