/* Comparing the index with the tree, and indexing the difference. For index/ alone. */
#ifndef WEND_INDEX_UPDATE_H
#define WEND_INDEX_UPDATE_H

#include "index/crew.h"

/* As indexer_update(). For one thread at a time; it waits for other processes. */
bool update_tree(Crew *crew, UpdateReason reason, const Cancel *cancel, Error *error);

/* As indexer_check_files(). */
bool update_files(Crew *crew, const Strs *paths, const Cancel *cancel, Error *error);

#endif
