/* A screenful of cells. The browser draws on one, and the terminal shows it. */
#ifndef WEND_TERM_CANVAS_H
#define WEND_TERM_CANVAS_H

#include "config/theme.h"
#include "term/glyph.h"

typedef struct {
    uint32_t characters[GLYPH_CHARACTERS]; /* all 0 in the second half of a wide character */
    Style style;
} Cell;

typedef struct {
    int x; /* from 0, like `y` */
    int y;
    int width;
    int height;
} Area;

/* Start zeroed. */
typedef struct {
    Cell *cells;
    int width;
    int height;
    int cursor_x;
    int cursor_y;
    bool shows_cursor;
} Canvas;

/* Writes along one row, and drops what would pass `end`. */
typedef struct {
    Canvas *canvas;
    int y;
    int x;
    int end;
    Style base; /* lies under every style that is written */
} Pen;

/* Makes the canvas that size, blank in `style`, with no cursor. */
void canvas_reset(Canvas *canvas, int width, int height, Style style);
void canvas_free(Canvas *canvas);

/* A pen at the start of a row of `area`, which it first blanks in `base`. A row outside the area
 * or the canvas gets a pen that writes nothing. */
Pen canvas_pen(Canvas *canvas, Area area, int row, Style base);

static inline int pen_room(const Pen *pen)
{
    return pen->end > pen->x ? pen->end - pen->x : 0;
}

/* A wide character that does not fit leaves a blank. */
void pen_glyph(Pen *pen, const Glyph *glyph, Style style);

/* Any bytes; a tab is one space. */
void pen_text(Pen *pen, Str text, Style style);

/* Writes `text` against the pen's end, which then moves to before it. */
void pen_text_right(Pen *pen, Str text, Style style);

/* Leaves that many cells as they are. */
void pen_skip(Pen *pen, int columns);

/* Shows the terminal's cursor where the pen stands. */
void pen_place_cursor(const Pen *pen);

#endif
