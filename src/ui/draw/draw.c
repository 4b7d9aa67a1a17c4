#include "ui/draw/draw.h"

#include "ui/draw/abridge.h"

#include <stdarg.h>
#include <stdio.h>

enum { FORMATTED_BYTES_MAX = 1024 };

Str draw_symbol(LineSymbol symbol)
{
    static const char *const symbols[][2] = {
        [SYMBOL_RULE] = {"-", "─"},   [SYMBOL_DIVIDER] = {"|", "│"}, [SYMBOL_WITHIN] = {">", "›"},
        [SYMBOL_CLOSED] = {"+", "▸"}, [SYMBOL_OPEN] = {"-", "▾"},    [SYMBOL_CYCLE] = {"@", "↺"},
        [SYMBOL_TIMES] = {"x", "×"},
    };
    return symbol == SYMBOL_CUT ? abridge_mark() : str_of(symbols[symbol][glyph_has_unicode()]);
}

Pen draw_pen(Browser *browser, Area area, int row, StyleRole role)
{
    return canvas_pen(&browser->canvas, area, row,
                      style_over(state_style(browser, STYLE_TEXT), state_style(browser, role)));
}

/* On a reversed row a colour would become a patch of background. */
void draw_text(const Browser *browser, Pen *pen, StyleRole role, Str text)
{
    Style style = role == STYLE_TEXT ? pen->base : state_style(browser, role);
    if (pen->base.attributes & ATTRIBUTE_REVERSE && style.background == COLOUR_NONE)
        style = (Style){COLOUR_NONE, COLOUR_NONE, style.attributes & (uint8_t)~ATTRIBUTE_DIM};
    pen_text(pen, text, style);
}

void draw_format(const Browser *browser, Pen *pen, StyleRole role, const char *format, ...)
{
    char text[FORMATTED_BYTES_MAX];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    draw_text(browser, pen, role, str_of(text));
}

void draw_path(const Browser *browser, Pen *pen, StyleRole role, Str path, int width)
{
    Buffer shorter = {0};
    abridge_path(path, width, &shorter);
    draw_text(browser, pen, role, buffer_str(&shorter));
    vec_free(&shorter);
}

void draw_shortened(const Browser *browser, Pen *pen, StyleRole role, Str text, int width)
{
    Buffer shorter = {0};
    abridge_text(text, width, &shorter);
    draw_text(browser, pen, role, buffer_str(&shorter));
    vec_free(&shorter);
}

Pen draw_title(Browser *browser, Area area, const char *name, bool has_focus)
{
    Pen pen = draw_pen(browser, area, 0, STYLE_TEXT);
    draw_text(browser, &pen, STYLE_RULE, draw_symbol(SYMBOL_RULE));
    draw_format(browser, &pen, has_focus ? STYLE_TITLE_FOCUSED : STYLE_TITLE, " %s ", name);
    return pen;
}

void draw_rule(const Browser *browser, Pen *pen)
{
    while (pen_room(pen) > 0)
        draw_text(browser, pen, STYLE_RULE, draw_symbol(SYMBOL_RULE));
}

void draw_field(const Browser *browser, Pen *pen, const Field *field)
{
    Str text = field_text(field);
    size_t room = pen_room(pen) > 1 ? (size_t)pen_room(pen) - 1 : 0;
    draw_text(browser, pen, STYLE_TEXT, glyph_tail(str_slice(text, 0, field->cursor), room));
    pen_place_cursor(pen);
    draw_text(browser, pen, STYLE_TEXT, str_slice(text, field->cursor, text.len));
}
