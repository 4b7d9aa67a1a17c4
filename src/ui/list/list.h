/* An answer as the List pane shows it: in sections and files that fold, or as a tree, filtered, and
 * with a selection that stays on its row whatever arrives. */
#ifndef WEND_UI_LIST_LIST_H
#define WEND_UI_LIST_LIST_H

#include "ui/list/results.h"

typedef enum { LINE_ROW, LINE_FILE, LINE_SECTION } ListLineKind;

typedef struct {
    Item *item;        /* for a heading, the first row under it */
    uint64_t identity; /* the same in a renewed answer, even if the line's number is not */
    uint32_t number; /* a row's place among those that the filter keeps; the rows under a heading */
    uint16_t depth;
    uint8_t kind; /* a ListLineKind */
    bool is_open; /* a file that is not folded, or a node that shows its level below */
} ListLine;

/* Finds a selection again after the lines have changed. */
typedef struct {
    uint64_t identity;
    uint32_t source_line;
    size_t index;
    size_t screen_row;
    bool is_of_place; /* `identity` is that of a path, and the row on `source_line` is meant */
} ListMark;

typedef struct {
    unsigned references;
    Jobs *jobs;
    Results *results;
    Results *renewal; /* the question asked again; it takes over when it is done */
    Buffer filter;
    VEC(ListLine) lines;
    size_t selected; /* a row or a folded file, if there are any lines */
    size_t top;
    size_t rows; /* that the filter keeps, like the next four */
    size_t possible_rows;
    size_t missing_rows;
    size_t filtered_rows; /* that the filter drops */
    size_t hidden_tests;  /* that it would keep */
    size_t struck_count;
    Map files;
    uint32_t highest_line;
    VEC(size_t) sections; /* the indexes of their lines */
    size_t start_line;    /* the index of the first error, or else of the first row in the tree */
    Error notice;         /* why some level of it may lack rows; or empty */
    bool is_stopped;      /* list_cancel() has cut it short */
    bool was_set_aside;   /* it has come back from the history; for anyone to clear */

    /* The rest is list.c's. */
    bool folds_all;
    bool hides_tests;
    Map struck; /* see strike_key() */
    bool has_error;
    bool has_met_start; /* the selection has had its one chance to go there */
    Map toggles; /* by identity: the nodes that are open, and the files that differ from `folds_all`
                  */
    uint64_t last_opened; /* the node whose children no filter hides, until the filter changes */
    size_t items_laid;
    size_t file_line;       /* the index of the last file's heading */
    ListMark awaited;       /* a selection whose row is yet to arrive; its identity is 0 if none */
    VEC(Results *) loading; /* the levels that are still arriving */
} List;

/* Takes over `answer`. The caller holds the one reference. */
List *list_new(Jobs *jobs, Results *results);

/* Both take NULL. */
List *list_retain(List *list);
void list_release(List *list);

/* Takes in the rows that have arrived. */
void list_update(List *list);

/* Is any part of it still arriving? */
bool list_is_busy(const List *list);

/* Is there no row yet for a key to act on: none at all, or none below the node just opened? */
bool list_awaits_rows(const List *list);

/* How far the search that is still running has come; 0 if that is unknown. */
unsigned list_percent(const List *list);

/* Replaces the answer by `renewal`, which it takes over, without losing the reader's place. */
void list_renew(List *list, Results *renewal);

/* Stops all that is still arriving. The rows that have come stay. */
void list_cancel(List *list);

/* NULL if there are no lines. */
const ListLine *list_selection(const List *list);

/* Selects the line at `index`, or the nearest in `direction` that can be selected. */
void list_select(List *list, int64_t index, int direction);

/* Moves by that many rows. False if it could not move at all. */
bool list_move(List *list, int64_t rows);

/* Moves to the next or previous file, or in a tree to a node no deeper than the selected one. */
void list_move_group(List *list, int direction);

/* Moves to the next or previous start of a section, or of its possible rows, and scrolls that to
 * the top. False if there is none. */
bool list_move_section(List *list, int direction);

/* Unfolds the selected file or opens the selected node; else steps into the level below. */
void list_open(List *list);

/* Folds or closes what is selected; else its file, or steps out to its parent. */
void list_close(List *list);

/* Folds every file, or unfolds them; in a tree, closes every node. */
void list_fold_all(List *list);

/* filter.h has its language. The text is copied. */
Str list_filter(const List *list);
void list_set_filter(List *list, Str filter);

/* Selects the row that is like `item` when it arrives, unless the reader has moved by then. */
void list_await(List *list, const Item *item);

/* Likewise for the row on that line. */
void list_await_line(List *list, Str path, uint32_t line);

typedef enum { TESTS_SHOWN, TESTS_HIDDEN } TestRows;

void list_set_tests(List *list, TestRows tests);

/* Strikes the selected row off, or restores it. The mark outlasts edits elsewhere in its file. */
void list_strike(List *list);
bool list_is_struck(const List *list, const ListLine *line);

/* The selection and its place on the screen. A mark outlasts any change to the lines. */
ListMark list_mark(const List *list);
void list_restore(List *list, ListMark mark);

/* Scrolls until the selection shows among `height` lines. */
void list_reveal(List *list, int height);

#endif
