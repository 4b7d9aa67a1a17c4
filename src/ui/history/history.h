/* What the reader was looking at, for going back and forward. A zeroed History is empty. */
#ifndef WEND_UI_HISTORY_HISTORY_H
#define WEND_UI_HISTORY_HISTORY_H

#include "ui/list/list.h"

enum { HISTORY_MAX = 200 };

typedef struct {
    Place place;         /* its path is empty if Source was */
    uint32_t screen_row; /* of the cursor */
    List *list;          /* or NULL */
    ListMark selection;
    bool is_list_focused;
    bool is_previewing;
} HistoryEntry;

typedef VEC(HistoryEntry) HistoryEntries;

typedef struct {
    HistoryEntries behind;
    HistoryEntries ahead;
    HistoryEntry restored; /* the one handed out last */
} History;

/* Records `current` as it is left, dropping any visits that lay ahead. Copies its path and retains
 * its List. The oldest is forgotten beyond HISTORY_MAX. */
void history_push(History *history, const HistoryEntry *current);

/* Trades `current` for the previous visit, or with a positive `direction` the next. NULL at either
 * end. Valid until the next step. */
const HistoryEntry *history_step(History *history, int direction, const HistoryEntry *current);

void history_free(History *history);

#endif
