#include "ui/documents/view.h"

#include "term/glyph.h"

enum { MARGIN_LINES = 2 };

static int64_t clamp(int64_t value, int64_t least, int64_t most)
{
    return value > most ? (most > least ? most : least) : value < least ? least : value;
}

static Str cursor_line(const View *view)
{
    return document_line(view->document, view->line);
}

static void set_column(View *view, size_t byte_in_line)
{
    Str text = cursor_line(view);
    view->column =
        1 + (uint32_t)(byte_in_line < text.len ? byte_in_line : glyph_before(text, text.len));
}

void view_open(View *view, TextDocument *document, Place place, unsigned tab_width)
{
    if (document != view->document)
        view->top = 0;
    document_retain(document);
    document_release(view->document);
    view->document = document;
    view->tab_width = tab_width;
    view->awaited = place;
    view->line = document->is_loading ? 1 : place.line;
    set_column(view, place.column - 1);
    uint32_t top = view->top;
    view_go_to_offset(view, view_offset(view));
    uint32_t row = changed_lines_row_of_ghost(&document->changes, place.other_line);
    if (row) {
        view_go_to_row(view, row);
        view->top = row >= top && row < top + view->height ? top : 0;
    }
}

void view_close(View *view)
{
    document_release(view->document);
    *view = (View){0};
}

void view_copy(View *view, const View *from)
{
    document_retain(from->document);
    document_release(view->document);
    *view = *from;
}

Place view_place(const View *view)
{
    if (view->document->is_loading)
        return view->awaited;
    Place place = place_in(view->document, view->line, view->column);
    place.other_line = changed_lines_at_row(&view->document->changes, view_row(view)).other_line;
    return place;
}

uint32_t view_row(const View *view)
{
    return changed_lines_row_of(&view->document->changes, view->line) + (uint32_t)view->ghost;
}

static int64_t count_rows(const View *view)
{
    return document_lines(view->document) + changed_lines_ghosts(&view->document->changes);
}

uint32_t view_line_at_row(const View *view, int64_t row)
{
    return changed_lines_at_row(&view->document->changes,
                                (uint32_t)clamp(row, 1, count_rows(view) + 1))
        .line;
}

uint32_t view_offset(const View *view)
{
    return document_line_start(view->document, view->line) + view->column - 1;
}

size_t view_screen_column(const View *view)
{
    return glyph_columns(str_slice(cursor_line(view), 0, view->column - 1), view->tab_width);
}

static uint32_t margin_of(uint32_t height)
{
    return (uint32_t)clamp(((int64_t)height - 1) / 3, 0, MARGIN_LINES);
}

static int64_t last_top(const View *view)
{
    return count_rows(view) - view->height + 1;
}

static void reveal_column(View *view, size_t width)
{
    size_t start = view_screen_column(view);
    Str rest = str_slice(cursor_line(view), view->column - 1, SIZE_MAX);
    size_t end = start + 1;
    for (size_t i = 0;
         i < rest.len && i < width / 2 && str_is_name_byte((unsigned char)rest.ptr[i]); i++)
        end = start + i + 1;
    if (end <= width)
        view->left = 0;
    else if (start < view->left || end >= view->left + width)
        view->left = start > width / 3 ? start - width / 3 : 0;
}

void view_reveal(View *view, int width, int height)
{
    if (height <= 0)
        return;
    view->height = (uint32_t)height;
    int64_t line = view_row(view);
    int64_t margin = margin_of(view->height);
    int64_t top = view->top ? view->top : line - height / 3;
    top = clamp(top, line + margin - height + 1, line - margin);
    view->top = (uint32_t)clamp(top, 1, last_top(view));
    reveal_column(view, width > 0 ? (size_t)width : 1);
}

void view_go_to_offset(View *view, size_t byte_offset)
{
    view->line = document_line_at(view->document, byte_offset);
    set_column(view, byte_offset - document_line_start(view->document, view->line));
    view->wanted_screen_column = view_screen_column(view);
    view->ghost = 0;
    if (view_row(view) + MARGIN_LINES < view->top ||
        view_row(view) >= view->top + view->height + MARGIN_LINES)
        view->top = 0;
}

void view_go_to_screen_column(View *view, int64_t line, size_t screen_column)
{
    view->line = (uint32_t)clamp(line, 1, document_lines(view->document));
    view->ghost = 0;
    view->wanted_screen_column = screen_column;
    set_column(view, glyph_offset_at(cursor_line(view), screen_column, view->tab_width));
}

void view_go_to_row(View *view, int64_t row)
{
    row = clamp(row, 1, count_rows(view));
    view_go_to_screen_column(view, view_line_at_row(view, row), view->wanted_screen_column);
    view->ghost = (int32_t)(row - view_row(view));
}

void view_move_lines(View *view, int64_t lines)
{
    view_go_to_row(view, view_row(view) + lines);
}

void view_move_characters(View *view, int64_t characters)
{
    Str text = cursor_line(view);
    size_t byte_in_line = view->column - 1;
    for (; characters > 0 && byte_in_line < text.len; characters--)
        byte_in_line += glyph_at(text, byte_in_line, 0, 1).bytes;
    for (; characters < 0 && byte_in_line > 0; characters++)
        byte_in_line = glyph_before(text, byte_in_line);
    set_column(view, byte_in_line);
    view->wanted_screen_column = view_screen_column(view);
}

void view_scroll(View *view, int64_t lines)
{
    view->top = (uint32_t)clamp(view->top + lines, 1, last_top(view));
    int64_t margin = margin_of(view->height);
    int64_t first = view->top > 1 ? view->top + margin : 1;
    int64_t last = view->top < last_top(view) ? view->top + view->height - 1 - margin : INT32_MAX;
    view_go_to_row(view, clamp(view_row(view) + lines, first, last));
}

bool view_move_word(View *view, int direction)
{
    const TextDocument *document = view->document;
    uint32_t offset = view_offset(view);
    for (size_t i = spans_from(&document->spans, offset); i <= document->spans.len;
         i += (size_t)direction) {
        if (i == document->spans.len || !document_is_word(document, &document->spans.items[i]))
            continue;
        uint32_t start = document_word_from(document, document->spans.items[i].offset).offset;
        if (direction > 0 ? start > offset : start < offset) {
            view_go_to_offset(view, start);
            return true;
        }
    }
    return false;
}
