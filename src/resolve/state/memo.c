#include "resolve/state/memo.h"

typedef struct {
    uint64_t key;
    uint64_t ticks; /* of the limits, when it was begun */
    LimitSet limits;
    MemoLife life;
    uint64_t value[];
} MemoEntry;

static Map *table_for(Viewpoint *view, MemoLife life)
{
    return life == MEMO_LASTING ? &view->resolver->lasting_memos : &view->resolver->scratch_memos;
}

void *memo_find_entry(Viewpoint *view, const MemoLife *life, uint64_t key)
{
    MemoEntry *entry = map_get(table_for(view, *life), map_key((uintptr_t)life, key));
    if (entry && entry->limits)
        limits_meet(view->resolver, entry->limits);
    return entry ? entry->value : NULL;
}

void *memo_new_entry(Viewpoint *view, const MemoLife *life, uint64_t key, size_t bytes)
{
    Arena *arena = *life == MEMO_LASTING ? &view->resolver->lasting : view->scratch;
    MemoEntry *entry = arena_alloc(arena, sizeof *entry + bytes);
    entry->key = map_key((uintptr_t)life, key);
    entry->ticks = limits_mark(view->resolver).ticks;
    entry->life = *life;
    map_put(table_for(view, *life), entry->key, entry);
    return entry->value;
}

static MemoEntry *entry_of(void *value)
{
    return (MemoEntry *)((char *)value - offsetof(MemoEntry, value));
}

void memo_note_limits(Viewpoint *view, void *value)
{
    entry_of(value)->limits =
        limits_since(view->resolver, (LimitMark){.ticks = entry_of(value)->ticks});
}

void memo_end(Viewpoint *view, void *value)
{
    memo_note_limits(view, value);
    if (limits_are_near(view))
        map_remove(table_for(view, entry_of(value)->life), entry_of(value)->key);
}
