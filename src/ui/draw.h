/* Draws the browser on its canvas. Drawing starts no work and waits for none. */
#ifndef WEND_UI_DRAW_H
#define WEND_UI_DRAW_H

#include "ui/state.h"

/* draw.c: the whole screen, and the pieces that all panes use. */
void draw_screen(Browser *browser);

typedef enum {
    SYMBOL_RULE,
    SYMBOL_DIVIDER,
    SYMBOL_WITHIN,
    SYMBOL_CUT,
    SYMBOL_CLOSED,
    SYMBOL_OPEN,
    SYMBOL_CYCLE,
} Symbol;

/* One column wide, and ASCII where the locale has nothing else. */
Str draw_symbol(Symbol symbol);

/* A pen for a row of `area`, blanked in the text's style with that of `role` on it. */
Pen draw_pen(Browser *browser, Area area, int row, StyleRole role);

void draw_text(const Browser *browser, Pen *pen, StyleRole role, Str text);
void draw_format(const Browser *browser, Pen *pen, StyleRole role, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* Takes at most `width` columns: a longer path loses its middle. */
void draw_path(const Browser *browser, Pen *pen, StyleRole role, Str path, int width);

/* Likewise for any other text. */
void draw_shortened(const Browser *browser, Pen *pen, StyleRole role, Str text, int width);

/* Starts a pane's title with its name, and ends it with a rule to the pen's end. */
Pen draw_title(Browser *browser, Area area, const char *name, bool has_focus);
void draw_rule(const Browser *browser, Pen *pen);

/* The text of a field, and the cursor in it. */
void draw_field(const Browser *browser, Pen *pen, const Field *field);

/* draw_source.c */
void draw_source(Browser *browser);
void draw_definition(Browser *browser);
void draw_page(Browser *browser);
void draw_preview(Browser *browser);

/* draw_list.c */
void draw_list(Browser *browser);

/* draw_row.c: an item's text with its match in sight, and on the right its note. */
void draw_item_text(Browser *browser, Pen *pen, const Item *item, Str note);

/* Its path and line, in `width` columns. */
void draw_item_place(const Browser *browser, Pen *pen, const Item *item, int width);

/* The columns that draw_item_place() needs for the whole of it. */
int draw_item_place_width(const Item *item);

/* A pen for a row, past the marks that say whether it is selected and whether it is possible. */
Pen draw_row_start(Browser *browser, Area area, int row, bool is_selected, bool has_focus,
                   bool is_sure);

/* draw_picker.c */
void draw_picker(Browser *browser);

/* draw_status.c */
void draw_status(Browser *browser);

#endif
