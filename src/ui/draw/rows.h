/* The parts of a row that the List and the pickers share. */
#ifndef WEND_UI_DRAW_ROWS_H
#define WEND_UI_DRAW_ROWS_H

#include "ui/state/state.h"

/* An item's text with its match in sight, and on the right its note. */
void rows_draw_text(Browser *browser, Pen *pen, const Item *item, Str note);

/* Its condition, if it has one, against the pen's end, which then moves to before it. */
void rows_draw_condition(const Browser *browser, Pen *pen, const Item *item, int width);

/* Its name and signature, and on the right its note. */
void rows_draw_outlined(Browser *browser, Pen *pen, const Item *item);

/* Its path and line, in `width` columns. */
void rows_draw_place(const Browser *browser, Pen *pen, const Item *item, int width);

/* The columns that rows_draw_place() needs for the whole of it. */
int rows_place_width(const Item *item);

/* A pen for a row, past the marks that say whether it is selected and whether it is possible. */
Pen rows_start(Browser *browser, Area area, int row, bool is_selected, bool has_focus,
               bool is_sure);

#endif
