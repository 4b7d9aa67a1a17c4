/* A cursor in a document, and the part of it that a pane shows. A zeroed View shows nothing;
 * except where it says so, a function needs a view that has a document. */
#ifndef WEND_UI_DOCUMENTS_VIEW_H
#define WEND_UI_DOCUMENTS_VIEW_H

#include "ui/documents/place.h"

typedef struct {
    TextDocument *document; /* retained */
    unsigned tab_width;
    uint32_t line;
    uint32_t column;             /* in bytes, from 1 */
    size_t wanted_screen_column; /* that moving up and down returns to */
    int32_t ghost; /* the cursor is on a line of the other side, this many rows from `line` */
    Place awaited; /* while the document is loading */
    uint32_t
        top; /* the first row shown, as changed_lines.h counts them; 0 leaves it to view_reveal() */
    size_t left;            /* the screen columns of the cursor's line that are scrolled out */
    uint32_t height;        /* as of the last view_reveal() */
    uint32_t rows_in_sight; /* likewise; fewer than `height` where lines wrap */
    uint32_t wrap_columns;  /* likewise: how many a screen row holds, or 0 if lines do not wrap */
    bool wraps;
    bool folds_arms;
} View;

/* Shows `place`, which is in `document`. The text scrolls only if the place is out of sight. */
void view_open(View *view, TextDocument *document, Place place, unsigned tab_width);

/* Both take empty views. */
void view_close(View *view);
void view_copy(View *view, const View *from);

Place view_place(const View *view);
uint32_t view_offset(const View *view);
uint32_t view_row(const View *view);
size_t view_screen_column(const View *view);

/* The line at a row, or the one below a ghost. */
uint32_t view_line_at_row(const View *view, int64_t row);

/* Folded, an arm that the configuration leaves out has no rows, unless it holds the cursor. A
 * document that shows a change is not folded. */
typedef enum { ARMS_SHOWN, ARMS_FOLDED } ArmFolding;

void view_set_folding(View *view, ArmFolding folding);

/* How many lines are folded away right below this one. */
uint32_t view_folded_below(const View *view, uint32_t line);

/* The screen column where a line starts to show, and the screen rows that it takes from there. */
size_t view_left_of(const View *view, uint32_t line);
uint32_t view_height_of(const View *view, uint32_t line);

/* Scrolls until the cursor and its word show in a text area of that size. */
void view_reveal(View *view, int width, int height);

/* The movements stop at the ends of the document. */
void view_go_to_offset(View *view, size_t byte_offset);
void view_go_to_screen_column(View *view, int64_t line, size_t screen_column);
void view_go_to_row(View *view, int64_t row);
/* To a cell of the text area; both count from 0. */
void view_go_to_cell(View *view, int screen_row, size_t screen_column);
void view_move_lines(View *view, int64_t lines);
void view_move_characters(View *view, int64_t characters);

/* Moves the text and the cursor together. */
void view_scroll(View *view, int64_t lines);

/* Moves the text, and the cursor only if it would leave the screen. */
void view_scroll_text(View *view, int64_t lines);

/* Goes to the next word of code, or with a negative `direction` the previous. */
bool view_move_word(View *view, int direction);

#endif
