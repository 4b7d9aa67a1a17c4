#include "ui/history.h"

#include "base/memory.h"

/* Past this many rows in all, older visits keep their place and lose their List. */
enum { ROWS_HELD_MAX = 500000 };

static void keep(Visits *visits, const Visit *visit)
{
    Visit copy = *visit;
    char *path = memory_new(visit->place.path.len + 1, 1);
    if (visit->place.path.len)
        memcpy(path, visit->place.path.ptr, visit->place.path.len);
    copy.place.path.ptr = path;
    list_retain(copy.list);
    vec_push(visits, copy);
}

static void forget(Visit *visit)
{
    free((char *)visit->place.path.ptr);
    list_release(visit->list);
    *visit = (Visit){0};
}

static void forget_all(Visits *visits)
{
    vec_each (Visit, visit, visits)
        forget(visit);
    vec_free(visits);
}

static void shed_lists(Visits *visits)
{
    size_t rows_held = 0;
    const List *counted = NULL;
    for (size_t i = visits->len; i-- > 0;) {
        Visit *visit = &visits->items[i];
        if (!visit->list || visit->list == counted)
            continue;
        if (rows_held > ROWS_HELD_MAX) {
            list_release(visit->list);
            visit->list = NULL;
        } else {
            counted = visit->list;
            rows_held += counted->answer->items.len;
        }
    }
}

void history_push(History *history, const Visit *current)
{
    Visits *behind = &history->behind;
    keep(behind, current);
    forget_all(&history->ahead);
    if (behind->len > HISTORY_MAX) {
        forget(&behind->items[0]);
        memmove(behind->items, behind->items + 1, --behind->len * sizeof *behind->items);
    }
    shed_lists(behind);
}

const Visit *history_step(History *history, int direction, const Visit *current)
{
    Visits *from = direction < 0 ? &history->behind : &history->ahead;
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
