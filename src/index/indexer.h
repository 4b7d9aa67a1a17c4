/* Keeps one tree's index in step with its files, in the foreground or behind the user's back.
 * Every function but indexer_close() may be called from any thread. */
#ifndef WEND_INDEX_INDEXER_H
#define WEND_INDEX_INDEXER_H

#include "base/error.h"
#include "base/pool.h"
#include "config/settings.h"
#include "store/snapshot.h"

typedef struct Indexer Indexer;

typedef struct {
    bool busy;     /* listing, checking or indexing */
    bool complete; /* every file of the last listing is in the index: answers will not grow */
    size_t files_done;
    size_t files_total; /* of this update; 0 while listing, and when nothing has changed */
    unsigned percent;
    unsigned seconds_left;
    size_t files_skipped; /* in the whole index */
    uint64_t generation;  /* changes whenever indexer_snapshot() would give another snapshot */
    Error notice;         /* what the user should be told, such as a rebuild's cause; or empty */
    bool failed;          /* the last update stopped, for the reason in `notice` */
} IndexProgress;

/* Called on any thread, but not on two at once: ten times a second, and after each commit. */
typedef void IndexListener(void *context, const IndexProgress *progress);

typedef struct {
    Str root;  /* absolute, without links */
    Str start; /* the start directory, likewise, or empty: git is not obeyed if it ignores this */
    Str index_dir;            /* --index-dir, or empty for the usual place */
    const Settings *settings; /* must outlive the indexer */
    bool pin; /* --index or --root: once indexed, this folder is the tree of those below it */
    ObjectId revision; /* a commit whose files to index instead of the work tree's; or zeroed */
} IndexerOptions;

typedef enum {
    UPDATE_FOR_QUERY,     /* if the index cannot be kept on disk, it is held in memory */
    UPDATE_IN_BACKGROUND, /* likewise; and other trees' old indexes go even if nothing changed */
    UPDATE_ON_REQUEST,    /* they go too, but it fails unless the index is kept on disk */
} UpdateReason;

/* A file that the index lacks, in whole or in part. */
typedef struct {
    Str path;
    Str reason;
} SkippedFile;

/* What --status shows. */
typedef struct {
    Str folder;    /* where the index lives, or would */
    bool exists;   /* if not, the rest is zero */
    bool complete; /* its first build has ended */
    uint64_t index_bytes;
    uint64_t source_bytes;
    size_t segments;
    size_t files;
    size_t definitions;
    const SkippedFile *skipped; /* in path order */
    size_t skipped_count;
} IndexStatus;

/* Opens what index there is, and neither reads the tree nor starts a thread. NULL on failure. */
Indexer *indexer_open(const IndexerOptions *options, Error *error);

/* The same for another commit of its tree, or with a zeroed one for the work tree. */
Indexer *indexer_open_sibling(const Indexer *indexer, const ObjectId *revision);

/* Stops any background work, promptly; what was committed stays. */
void indexer_close(Indexer *indexer);

/* Replaces the listener. After it returns the old one is no longer called. */
void indexer_listen(Indexer *indexer, IndexListener *listener, void *context);

/* The newest snapshot, perhaps an empty one. The caller releases it. */
Snapshot *indexer_snapshot(Indexer *indexer);

IndexProgress indexer_progress(Indexer *indexer);

/* Describes the index as it stands, with the text in `arena`. */
IndexStatus indexer_status(Indexer *indexer, Arena *arena);

/* Has this tree ever been indexed to the end, by this version? */
bool indexer_has_index(Indexer *indexer);

/* Brings the whole index up to date, with the ignored files that an #include needs. */
bool indexer_update(Indexer *indexer, UpdateReason reason, const Cancel *cancel, Error *error);

/* Did a lookup in `snapshot` meet a damaged part of the index, so that its answers may lack rows?
 * If so that part is dropped, with a notice, and the next update indexes its files again. Ask after
 * each query. An update leaves no damage behind it, so only a trusted index can have any. */
bool indexer_found_damage(Indexer *indexer, const Snapshot *snapshot);

/* Starts an update at low priority, unless one is running, and returns at once. */
void indexer_update_in_background(Indexer *indexer);

/* Indexes these files now if they are new or changed, ahead of any update that is running. */
bool indexer_check_files(Indexer *indexer, const Str *paths, size_t count, const Cancel *cancel,
                         Error *error);

typedef enum {
    HURRY_ALL,
    HURRY_DEFINITIONS, /* only the files where, at a glance, the name may be defined */
} HurryExtent;

/* While the index is incomplete: finds the unindexed files that hold `name` and indexes them now,
 * likeliest first, committing as it goes. Returns at once when the index is complete. */
bool indexer_hurry_name(Indexer *indexer, Str name, HurryExtent extent, const Cancel *cancel,
                        Error *error);

/* Likewise for the files that the #include lines of `path` may lead to, directly or not. */
bool indexer_hurry_includes(Indexer *indexer, Str path, const Includes *includes,
                            const Cancel *cancel, Error *error);

/* Indexes the files called `base_name` now, wherever in the tree they are. */
bool indexer_hurry_file(Indexer *indexer, Str base_name, const Cancel *cancel, Error *error);

#endif
