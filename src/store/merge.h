/* Making one segment out of several, without their hidden files. For store/ alone. */
#ifndef WEND_STORE_MERGE_H
#define WEND_STORE_MERGE_H

#include "base/pool.h"
#include "store/draft.h"
#include "store/parts.h"

/* A large merge is done as two at once: lookups hardly notice a second segment. */
enum { MERGE_GROUPS_MAX = 2 };

/* Fills the empty `groups` with the parts that are worth merging now, among those of at most
 * `largest_bytes`, and returns the number of groups: often none. They point into `snapshot`. */
unsigned merge_choose(const Snapshot *snapshot, uint64_t largest_bytes, unsigned threads,
                      Parts groups[MERGE_GROUPS_MAX]);

/* Adds the live files of `parts` to `draft` in that order, and all their entries. False if it was
 * cancelled or met damage. */
bool merge_write(const Parts *parts, Draft *draft, const Cancel *cancel);

#endif
