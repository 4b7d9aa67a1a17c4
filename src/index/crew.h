/* The threads that index files, each with a ctags of its own, and what they share.
 * For index/ alone; any thread may call. */
#ifndef WEND_INDEX_CREW_H
#define WEND_INDEX_CREW_H

#include "index/progress.h"
#include "tags/ctags.h"
#include "tree/listing.h"

/* Larger files are mostly generated, and are wanted last. */
enum { LARGE_FILE_BYTES = 512 * 1024 };

typedef VEC(const ListedFile *) FileQueue;

typedef struct {
    Tree tree;
    Store *store;
    ObjectId revision; /* whose files are indexed; zeroed for the work tree's */
    Store *lender;     /* during a revision's update: the work tree's; or NULL */
    Progress progress;
    pthread_mutex_t finding;  /* guards the next two */
    Ctags *ctags;             /* NULL until it is needed */
    uint64_t installation;    /* ctags_installation(), from just before it was found */
    atomic_uint urgent_count; /* of threads whose user is waiting; an update stands aside */
    atomic_bool hurried;      /* one of them has indexed something */
    atomic_uint series;
} Crew;

/* Is the entry of `file` in `snapshot`, which may be FILE_NONE, as reading it now would make it? */
bool crew_is_current(Crew *crew, const Snapshot *snapshot, FileId entry, const ListedFile *file);

/* Indexes `files` in about their order, committing as it goes. Those of an update count as its
 * progress, and wait while any other is being indexed. False when cancelled too. */
bool crew_index(Crew *crew, const FileQueue *files, bool of_update, const Cancel *cancel,
                Error *error);

/* Takes files out of the index, if there are any. */
void crew_remove(Crew *crew, const Strs *paths);

#endif
