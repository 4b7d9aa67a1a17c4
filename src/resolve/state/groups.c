#include "resolve/state/groups.h"

MEMO(Matches, groups, MEMO_UNTIL_TRIM);

void groups_add(Viewpoint *view, const void *set, uint64_t key, Match match)
{
    Matches *group = memo_find(view, groups, memo_key(set, NULL, key));
    if (!group)
        group = memo_begin(view, groups, memo_key(set, NULL, key));
    scratch_push(view, group, match);
}

Matches groups_get(Viewpoint *view, const void *set, uint64_t key)
{
    const Matches *group = memo_find(view, groups, memo_key(set, NULL, key));
    return group ? (Matches){.items = group->items, .len = group->len, .capacity = group->len}
                 : (Matches){0};
}
