/* The versions of the tree that the browser has met, and their indexes. Any thread may call. */
#ifndef WEND_UI_BACKGROUND_VERSIONS_H
#define WEND_UI_BACKGROUND_VERSIONS_H

#include "index/indexer.h"
#include "query/changes/version.h"

typedef struct Versions Versions;

/* `home` is the indexer of the tree that wend was opened on, and must outlive them. */
Versions *versions_new(Indexer *home);
void versions_free(Versions *versions);

/* A copy that lasts as long as `versions`. Equal versions get one address, which is NULL for the
 * tree that wend was opened on. */
const Version *versions_keep(Versions *versions, const Version *version);

/* The commit that its files are from; zeroed for the work tree. */
const ObjectId *versions_commit(const Versions *versions, const Version *version);

/* Has it the files of the tree that wend was opened on, and so that tree's index? */
bool versions_is_home(const Versions *versions, const Version *version);

/* The snapshot that answers for it, which the caller releases. Another revision's index is built
 * first, which takes as long as its files differ. NULL on failure. */
Snapshot *versions_snapshot(Versions *versions, const Version *version, const Cancel *cancel,
                            Error *error);

/* Would that return at once? */
bool versions_is_indexed(Versions *versions, const Version *version);

#endif
