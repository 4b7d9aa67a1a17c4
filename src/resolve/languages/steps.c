/* The bounds on one lookup, and what lookups remember until the next trim. */
#include "resolve/languages/internal.h"

typedef struct {
    const void *value;
    bool is_done;
    unsigned depth;     /* at which it is being worked out */
    unsigned outer_cut; /* `cut` as it was before */
} KnownEntry;

void tagged_begin(Tagged *tagged)
{
    tagged->steps = 0;
    tagged->cut = UINT_MAX;
}

static void cut_at(Tagged *tagged, unsigned depth)
{
    tagged->cut = depth < tagged->cut ? depth : tagged->cut;
}

bool tagged_enter(Tagged *tagged, uint64_t import)
{
    if (tagged->depth == TAGGED_DEPTH_MAX)
        tagged->steps = limits_most(LIMIT_TAGGED_STEPS);
    if (!limits_allow(tagged->resolver, LIMIT_TAGGED_STEPS, ++tagged->steps)) {
        cut_at(tagged, 0);
        return false;
    }
    for (unsigned i = 0; import && i < tagged->depth; i++) {
        if (tagged->following[i] == import) {
            cut_at(tagged, i + 1);
            return false;
        }
    }
    tagged->following[tagged->depth++] = import;
    return true;
}

bool tagged_recall(Tagged *tagged, uint64_t key, const void **value)
{
    KnownEntry *entry = map_get(&tagged->known, key);
    *value = entry ? entry->value : NULL;
    if (entry && !entry->is_done)
        cut_at(tagged, entry->depth);
    if (entry || !tagged_enter(tagged, 0))
        return true;
    entry = arena_new(&tagged->arena, KnownEntry, 1);
    *entry = (KnownEntry){.depth = tagged->depth, .outer_cut = tagged->cut};
    map_put(&tagged->known, key, entry);
    tagged->cut = UINT_MAX;
    return false;
}

const void *tagged_remember(Tagged *tagged, uint64_t key, const void *value)
{
    KnownEntry *entry = map_get(&tagged->known, key);
    entry->value = value;
    entry->is_done = true;
    /* What met a cycle that is still open might come out otherwise when asked for by itself. */
    if (tagged->cut < entry->depth)
        map_remove(&tagged->known, key);
    else
        tagged->cut = UINT_MAX;
    cut_at(tagged, entry->outer_cut);
    tagged_leave(tagged, true);
    return value;
}
