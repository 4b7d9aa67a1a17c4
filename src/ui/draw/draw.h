/* The pieces that all panes are drawn with: text, paths, titles and rules. */
#ifndef WEND_UI_DRAW_DRAW_H
#define WEND_UI_DRAW_DRAW_H

#include "ui/state/state.h"

typedef enum {
    SYMBOL_RULE,
    SYMBOL_DIVIDER,
    SYMBOL_WITHIN,
    SYMBOL_CUT,
    SYMBOL_CLOSED,
    SYMBOL_OPEN,
    SYMBOL_CYCLE,
    SYMBOL_TIMES,
} LineSymbol;

/* One column wide, and ASCII where the locale has nothing else. */
Str draw_symbol(LineSymbol symbol);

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

#endif
