/* Comparing the index with the tree, and indexing the difference. For index/ alone. */
#ifndef WEND_INDEX_UPDATE_H
#define WEND_INDEX_UPDATE_H

#include "index/crew.h"

/* As indexer_update(). One thread at a time; it waits for another process that is doing the same.
 */
bool update_tree(Crew *crew, bool thorough, const Cancel *cancel, Error *error);

/* As indexer_check_files(). */
bool update_files(Crew *crew, const Strs *paths, const Cancel *cancel, Error *error);

#endif
