/* The index as it stood at one moment. A snapshot never changes, and any thread may read it.
 *
 * Opening one does no work in proportion to the tree. Lookups append to their `out` vector, list
 * live files only, and give text that lasts as long as the snapshot. */
#ifndef WEND_STORE_SNAPSHOT_H
#define WEND_STORE_SNAPSHOT_H

#include "base/arena.h"
#include "syntax/text/language.h"
#include "syntax/text/tag.h"
#include "tree/compile_commands.h"
#include "tree/repository.h"

typedef struct Snapshot Snapshot;

/* Means something within one snapshot only. */
typedef uint32_t FileId;
#define FILE_NONE UINT32_MAX
typedef VEC(FileId) FileIds;

enum {
    FILE_BINARY = 1 << 0,      /* listed, but not searched */
    FILE_SKIPPED = 1 << 1,     /* listed, but could not be read */
    FILE_ONLY_MACROS = 1 << 2, /* a large file of nothing but directives: it ranks last */
    FILE_IGNORED = 1 << 3,     /* git ignores it, but an #include needs it */
    FILE_UNTAGGED = 1 << 4,    /* it is too much for this ctags, in time or in size */
};

typedef struct {
    Str path; /* relative to the root, or absolute outside it; a NUL follows */
    const Language *language;
    uint64_t size_bytes;
    unsigned flags;
    uint32_t definitions; /* how many of its tags are */
    uint64_t stamp;       /* its file_stamp() when it was read; 0 if it must be read again */
} FileInfo;

/* The ctags that made an index. Both are 0 until one has. */
typedef struct {
    uint64_t installation; /* as ctags_installation() was when the next was last seen to hold */
    uint64_t version;
} CtagsMark;

typedef struct {
    bool complete; /* it has held the whole tree, and has lost no segment since */
    bool damaged;  /* a lookup has met damage, and so may have missed something */
    size_t segments;
    uint64_t index_bytes;
    CtagsMark ctags;
} SnapshotSummary;

typedef struct {
    Tag tag;
    FileId file;
} StoredTag;

typedef VEC(StoredTag) StoredTags;

Snapshot *snapshot_retain(Snapshot *snapshot);
void snapshot_release(Snapshot *snapshot);

/* The tree's absolute path; a NUL follows. */
Str snapshot_root(const Snapshot *snapshot);

/* The tree's compile commands, which are not part of the index. All its snapshots share them. */
CompileCache *snapshot_compile_cache(const Snapshot *snapshot);

/* Its way to git, which they share too. */
Repository *snapshot_repository(const Snapshot *snapshot);

/* The commit whose files it has; zeroed if they are the work tree's. */
const ObjectId *snapshot_revision(const Snapshot *snapshot);

SnapshotSummary snapshot_summary(const Snapshot *snapshot);

/* Every FileId is below this. Some belong to files that have since changed or gone. */
FileId snapshot_file_limit(const Snapshot *snapshot);
bool snapshot_file_is_live(const Snapshot *snapshot, FileId file);

/* Takes constant time. */
FileInfo snapshot_file(const Snapshot *snapshot, FileId file);

/* The file at `path`, or FILE_NONE. */
FileId snapshot_find_file(const Snapshot *snapshot, Str path);

/* The files whose last path component is `base_name`, in no order. */
void snapshot_files_named(const Snapshot *snapshot, Str base_name, FileIds *out);

/* The files that hold `name` as a whole word, in code or not, and perhaps a few that do not.
 * In no order. */
void snapshot_files_holding(const Snapshot *snapshot, Str name, FileIds *out);

/* The files with an #include whose last path component is `base_name`, and perhaps a few others. */
void snapshot_files_including(const Snapshot *snapshot, Str base_name, FileIds *out);

/* The files that the index lacks in whole or in part, in no order, and why. */
void snapshot_files_skipped(const Snapshot *snapshot, FileIds *out);
Str snapshot_skip_reason(const Snapshot *snapshot, FileId file);

/* A file's #include lines, in order. */
void snapshot_includes(const Snapshot *snapshot, FileId file, Includes *out);

/* Every definition, declaration and clue of that name, but for KIND_MACRO_PIECE, in no order. The
 * name of each is `name` itself, not a copy. */
void snapshot_tags_named(const Snapshot *snapshot, Str name, StoredTags *out);

/* Where the bodies of macros paste `text` to something with `##`, and whether any does. */
void snapshot_pieces(const Snapshot *snapshot, Str text, StoredTags *out);
bool snapshot_has_piece(const Snapshot *snapshot, Str text);

/* The tags that ctags gave for a file of FAMILY_OTHER or FAMILY_ASSEMBLY, in line order. */
void snapshot_tags_in(const Snapshot *snapshot, FileId file, Tags *out);

/* Returns false to stop. `name` lasts for the call. `kinds` has bit `1 << kind` set for each of its
 * tags; `only_macros` says that all of them stand in FILE_ONLY_MACROS files. */
typedef bool NameVisitor(void *context, Str name, uint32_t kinds, bool only_macros);

/* Visits the names that have a tag and begin with `prefix`. A name may come more than once, or
 * have lost its tags. Threads share the work: each passes its own `part`, below `parts`.
 * Those with `only_macros` come after all others. */
void snapshot_each_name(const Snapshot *snapshot, Str prefix, unsigned part, unsigned parts,
                        NameVisitor *visit, void *context);

#endif
