/* Making one segment out of several, without their hidden files. For store/ alone. */
#ifndef WEND_STORE_MERGE_H
#define WEND_STORE_MERGE_H

#include "base/pool.h"
#include "store/draft.h"
#include "store/parts.h"

/* The parts that are worth merging now, among those of at most `largest_bytes`; often none. The
 * result shares what they point to with `snapshot`. */
Parts merge_choose(const Snapshot *snapshot, uint64_t largest_bytes);

/* Adds the live files of `parts` to `draft` in that order, and all their entries. False if it was
 * cancelled or met damage. */
bool merge_write(const Parts *parts, Draft *draft, const Cancel *cancel);

#endif
