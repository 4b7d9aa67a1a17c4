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

static bool is_folding(const View *view)
{
    return view->folds_arms && view->document->changes.hunks.len == 0;
}

static uint32_t folded_lines(const View *view, const ArmLines *arm)
{
    bool is_open = !is_folding(view) || (arm->first <= view->line && view->line <= arm->last);
    return is_open ? 0 : arm->last - arm->first + 1;
}

static uint32_t folded_above(const View *view, uint32_t line)
{
    uint32_t count = 0;
    const ArmsLines *arms = &view->document->left_out;
    for (size_t i = 0; is_folding(view) && i < arms->len && arms->items[i].last < line; i++)
        count += folded_lines(view, &arms->items[i]);
    return count;
}

uint32_t view_folded_below(const View *view, uint32_t line)
{
    const ArmLines *arm = is_folding(view) ? document_left_out(view->document, line + 1) : NULL;
    return arm && arm->first == line + 1 ? folded_lines(view, arm) : 0;
}

void view_set_folding(View *view, ArmFolding folding)
{
    if (view->folds_arms == (folding == ARMS_FOLDED))
        return;
    int64_t screen_row = (int64_t)view_row(view) - view->top;
    view->folds_arms = folding == ARMS_FOLDED;
    if (view->top)
        view->top = (uint32_t)clamp(view_row(view) - screen_row, 1, UINT32_MAX);
}

uint32_t view_row(const View *view)
{
    return changed_lines_row_of(&view->document->changes, view->line) + (uint32_t)view->ghost -
           folded_above(view, view->line);
}

static int64_t count_rows(const View *view)
{
    return document_lines(view->document) + changed_lines_ghosts(&view->document->changes) -
           folded_above(view, UINT32_MAX);
}

uint32_t view_line_at_row(const View *view, int64_t row)
{
    uint32_t line = changed_lines_at_row(&view->document->changes,
                                         (uint32_t)clamp(row, 1, count_rows(view) + 1))
                        .line;
    const ArmsLines *arms = &view->document->left_out;
    for (size_t i = 0; is_folding(view) && i < arms->len && arms->items[i].first <= line; i++)
        line += folded_lines(view, &arms->items[i]);
    return line;
}

size_t view_left_of(const View *view, uint32_t line)
{
    return line == view->line ? view->left : 0;
}

uint32_t view_height_of(const View *view, uint32_t line)
{
    enum { BYTES_PER_COLUMN_MAX = 4 };
    if (view->wrap_columns == 0)
        return 1;
    size_t left = view_left_of(view, line);
    size_t most_bytes = BYTES_PER_COLUMN_MAX * (left + (size_t)view->wrap_columns * view->height);
    size_t columns = glyph_columns(str_slice(document_line(view->document, line), 0, most_bytes),
                                   view->tab_width);
    return columns > left ? (uint32_t)((columns - left - 1) / view->wrap_columns) + 1 : 1;
}

/* A ghost does not wrap. */
static uint32_t height_at_row(const View *view, int64_t row)
{
    bool is_ghost = changed_lines_at_row(&view->document->changes, (uint32_t)row).other_line;
    return is_ghost ? 1 : view_height_of(view, view_line_at_row(view, row));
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
        view->left = start > width * 2 / 3 ? start - width * 2 / 3 : 0;
    if (end >= view->left + width && end > width)
        view->left = end - width + 1;
}

/* Scrolls on, since the lines above the cursor take more rows than one each. */
static void reveal_wrapped(View *view)
{
    size_t rows_before = view_screen_column(view) / view->wrap_columns;
    size_t scrolled = rows_before < view->height ? 0 : rows_before - view->height + 1;
    view->left = scrolled * view->wrap_columns;
    uint32_t top = view_row(view);
    size_t used = height_at_row(view, top);
    while (top > view->top && (used += height_at_row(view, top - 1)) <= view->height)
        top--;
    view->top = top;
    view->rows_in_sight = 0;
    for (used = 0; used < view->height; view->rows_in_sight++)
        used += height_at_row(view, top + view->rows_in_sight);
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
    view->rows_in_sight = view->height;
    /* The last column is left for the second half of a wide character. */
    view->wrap_columns = view->wraps && width > 1 ? (uint32_t)width - 1 : 0;
    if (view->wrap_columns)
        reveal_wrapped(view);
    else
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
    view->ghost = is_folding(view) ? 0 : (int32_t)(row - view_row(view));
}

void view_go_to_cell(View *view, int screen_row, size_t screen_column)
{
    int64_t row = view->top;
    for (; screen_row >= (int)height_at_row(view, row); row++)
        screen_row -= (int)height_at_row(view, row);
    view->wanted_screen_column = view_left_of(view, view_line_at_row(view, row)) +
                                 (size_t)screen_row * view->wrap_columns + screen_column;
    view_go_to_row(view, row);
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

static void scroll_by(View *view, int64_t lines, int64_t cursor_row)
{
    view->top = (uint32_t)clamp(view->top + lines, 1, last_top(view));
    int64_t margin = margin_of(view->height);
    int64_t first = view->top > 1 ? view->top + margin : 1;
    int64_t last =
        view->top < last_top(view) ? view->top + view->rows_in_sight - 1 - margin : INT32_MAX;
    view_go_to_row(view, clamp(cursor_row, first, last));
}

void view_scroll(View *view, int64_t lines)
{
    scroll_by(view, lines, view_row(view) + lines);
}

void view_scroll_text(View *view, int64_t lines)
{
    scroll_by(view, lines, view_row(view));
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
