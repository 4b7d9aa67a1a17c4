/* Matches sorted into groups by a key, for lists that are too long to walk for each question. */
#ifndef WEND_RESOLVE_STATE_GROUPS_H
#define WEND_RESOLVE_STATE_GROUPS_H

#include "resolve/state/matches.h"

/* A shorter list is walked. */
static inline bool groups_are_worthwhile(size_t count)
{
    return count > 32;
}

/* `set` tells one grouping from another: the address of a memo's entry will do. All groups last
 * until the next trim. */
void groups_add(Viewpoint *view, const void *set, uint64_t key, Match match);

/* In the order in which they were added. */
Matches groups_get(Viewpoint *view, const void *set, uint64_t key);

#endif
