#include "ui/draw/rows.h"

#include "ui/actions/search.h"
#include "ui/draw/abridge.h"
#include "ui/draw/draw.h"

#include <stdio.h>

enum { NOTE_GAP = 2, CUT_MARKS = 2, AFTER_MATCH_COLUMNS = 8 };

Pen rows_start(Browser *browser, Area area, int row, bool is_selected, bool has_focus, bool is_sure)
{
    Pen pen = draw_pen(browser, area, row, is_selected && has_focus ? STYLE_SELECTION : STYLE_TEXT);
    int end_of_marks = pen.x + 2;
    if (is_selected)
        draw_text(browser, &pen, STYLE_KEY, STR(">"));
    if (!is_sure)
        draw_text(browser, &pen, STYLE_POSSIBLE, STR("?"));
    pen_skip(&pen, end_of_marks - pen.x);
    return pen;
}

static int line_number_width(const Item *item)
{
    return snprintf(NULL, 0, ":%u", item->place.line);
}

int rows_place_width(const Item *item)
{
    return (int)glyph_columns(item->place.path, 1) + line_number_width(item);
}

void rows_draw_place(const Browser *browser, Pen *pen, const Item *item, int width)
{
    int end = pen->x + width;
    draw_path(browser, pen, STYLE_PATH, item->place.path, width - line_number_width(item));
    draw_format(browser, pen, STYLE_LINE_NUMBER, ":%u", item->place.line);
    pen_skip(pen, end - pen->x);
}

/* Draws what fits of `text` from `start`, with its match and those of the search picked out. */
static void draw_marked(Browser *browser, Pen *pen, const Item *item, size_t start)
{
    Str text = item->text;
    Offsets bounds = {0};
    search_find_all(browser, text, &bounds);
    size_t bounds_passed = 0;
    for (size_t offset = start; offset < text.len && pen_room(pen) > 0;) {
        Glyph glyph = glyph_at(text, offset, 0, 1);
        if (offset + glyph.bytes < text.len && glyph.width >= pen_room(pen)) {
            draw_text(browser, pen, STYLE_LINE_NUMBER, draw_symbol(SYMBOL_CUT));
            break;
        }
        while (bounds_passed < bounds.len && bounds.items[bounds_passed] <= offset)
            bounds_passed++;
        bool is_match =
            offset >= item->match_start && offset < item->match_start + item->match_length;
        draw_text(browser, pen,
                  bounds_passed % 2 ? STYLE_SEARCH
                  : is_match        ? STYLE_MATCH
                                    : STYLE_TEXT,
                  str_slice(text, offset, offset + glyph.bytes));
        offset += glyph.bytes;
    }
    vec_free(&bounds);
}

/* The note may have what the text leaves, and a claim of its own on two fifths, but none on the
 * `kept_width` of the match. */
static void draw_note(const Browser *browser, Pen *pen, Str note, int text_width, int kept_width)
{
    int room = pen_room(pen) - NOTE_GAP - 1;
    int claim = room * 2 / 5 < room - kept_width ? room * 2 / 5 : room - kept_width;
    Buffer shorter = {0};
    abridge_note(note, room - text_width > claim ? room - text_width : claim, &shorter);
    if (shorter.len) {
        Pen right = *pen;
        right.x = pen->end - (int)glyph_columns(buffer_str(&shorter), 1) - 1;
        pen->end = right.x - NOTE_GAP;
        draw_text(browser, &right, STYLE_NOTE, buffer_str(&shorter));
    }
    vec_free(&shorter);
}

void rows_draw_text(Browser *browser, Pen *pen, const Item *item, Str note)
{
    size_t text_width = glyph_columns(item->text, 1);
    Str before = str_slice(item->text, 0, item->match_start);
    size_t match_width = glyph_columns(
        str_slice(item->text, item->match_start, item->match_start + item->match_length), 1);
    draw_note(browser, pen, note, (int)text_width, (int)match_width + CUT_MARKS);
    size_t room = (size_t)pen_room(pen);
    size_t after_width = text_width - glyph_columns(before, 1) - match_width;
    size_t kept =
        match_width + (after_width < AFTER_MATCH_COLUMNS ? after_width : AFTER_MATCH_COLUMNS);
    size_t start = 0;
    if (before.len && glyph_columns(before, 1) + match_width + (after_width > 0) > room) {
        draw_text(browser, pen, STYLE_LINE_NUMBER, draw_symbol(SYMBOL_CUT));
        start = before.len - glyph_tail(before, room > kept + 1 ? room - kept - 1 : 0).len;
        while (start > 0 && start < before.len &&
               str_is_name_byte((unsigned char)before.ptr[start - 1]) &&
               str_is_name_byte((unsigned char)before.ptr[start]))
            start++;
    }
    draw_marked(browser, pen, item, start);
}

void rows_draw_condition(const Browser *browser, Pen *pen, const Item *item, int width)
{
    if (item->condition.len == 0)
        return;
    Buffer shorter = {0};
    abridge_condition(item->condition, width, &shorter);
    Pen right = *pen;
    right.x = pen->end - (int)glyph_columns(buffer_str(&shorter), 1) - 1;
    pen->end = right.x - 1;
    draw_text(browser, &right, item->is_left_out ? STYLE_LEFT_OUT : STYLE_DIRECTIVE,
              buffer_str(&shorter));
    vec_free(&shorter);
}

void rows_draw_outlined(Browser *browser, Pen *pen, const Item *item)
{
    Buffer text = {0};
    buffer_printf(&text, "%.*s%.*s", STR_ARG(item->name), STR_ARG(item->signature));
    Item shown = {.text = buffer_str(&text), .match_length = (uint32_t)item->name.len};
    rows_draw_text(browser, pen, &shown, item->note);
    vec_free(&text);
}
