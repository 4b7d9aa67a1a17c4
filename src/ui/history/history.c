#include "ui/history/history.h"

#include "base/memory.h"

/* Past this many rows in all, older visits keep their place and lose their List. */
enum { ROWS_HELD_MAX = 500000 };

static void keep(HistoryEntries *visits, const HistoryEntry *visit)
{
    HistoryEntry copy = *visit;
    char *path = memory_new(visit->place.path.len + 1, 1);
    if (visit->place.path.len)
        memcpy(path, visit->place.path.ptr, visit->place.path.len);
    copy.place.path.ptr = path;
    list_retain(copy.list);
    vec_push(visits, copy);
}

static void forget(HistoryEntry *visit)
{
    free((char *)visit->place.path.ptr);
    list_release(visit->list);
    *visit = (HistoryEntry){0};
}

static void forget_all(HistoryEntries *visits)
{
    vec_each (HistoryEntry, visit, visits)
        forget(visit);
    vec_free(visits);
}

static void shed_lists(HistoryEntries *visits)
{
    size_t rows_held = 0;
    const List *counted = NULL;
    for (size_t i = visits->len; i-- > 0;) {
        HistoryEntry *visit = &visits->items[i];
        if (!visit->list || visit->list == counted)
            continue;
        if (rows_held > ROWS_HELD_MAX) {
            list_release(visit->list);
            visit->list = NULL;
        } else {
            counted = visit->list;
            rows_held += counted->results->items.len;
        }
    }
}

void history_push(History *history, const HistoryEntry *current)
{
    HistoryEntries *behind = &history->behind;
    keep(behind, current);
    forget_all(&history->ahead);
    if (behind->len > HISTORY_MAX) {
        forget(&behind->items[0]);
        memmove(behind->items, behind->items + 1, --behind->len * sizeof *behind->items);
    }
    shed_lists(behind);
}

const HistoryEntry *history_step(History *history, int direction, const HistoryEntry *current)
{
    HistoryEntries *from = direction < 0 ? &history->behind : &history->ahead;
    if (from->len == 0)
        return NULL;
    keep(direction < 0 ? &history->ahead : &history->behind, current);
    forget(&history->restored);
    history->restored = from->items[--from->len];
    return &history->restored;
}

void history_free(History *history)
{
    forget_all(&history->behind);
    forget_all(&history->ahead);
    forget(&history->restored);
}
