#include "query/traces/columns.h"

#include "base/memory.h"
#include "query/traces/notation.h"

enum { TAB_WIDTH = 8, CARET_LINES_MAX = 2 };

/* The main blocks. wcwidth() would depend on this machine's locale, and the log is another's. */
static const struct {
    uint32_t first;
    uint32_t last;
    unsigned width;
} widths[] = {
    {0x300, 0x36f, 0},     {0x200b, 0x200f, 0},   {0xfe00, 0xfe0f, 0},   {0x1100, 0x115f, 2},
    {0x2e80, 0xa4cf, 2},   {0xac00, 0xd7a3, 2},   {0xf900, 0xfaff, 2},   {0xfe30, 0xfe6f, 2},
    {0xff00, 0xff60, 2},   {0xffe0, 0xffe6, 2},   {0x1f300, 0x1f64f, 2}, {0x1f680, 0x1f6ff, 2},
    {0x1f900, 0x1faff, 2}, {0x20000, 0x3fffd, 2},
};

/* Passes the character at `*offset`, and returns its width. A byte that is not UTF-8 takes one. */
static unsigned take_character(Str text, size_t *offset)
{
    uint32_t code = (unsigned char)text.ptr[(*offset)++];
    size_t more = code >= 0xf0 ? 3 : code >= 0xe0 ? 2 : code >= 0xc0;
    code &= more ? 0x3fU >> more : 0;
    for (size_t i = 0; i < more; i++) {
        if (*offset + i >= text.len || (text.ptr[*offset + i] & 0xc0) != 0x80)
            return 1;
        code = code << 6 | (text.ptr[*offset + i] & 0x3fU);
    }
    *offset += more;
    for (size_t i = 0; i < COUNT_OF(widths); i++)
        if (code >= widths[i].first && code <= widths[i].last)
            return widths[i].width;
    return 1;
}

static size_t offset_on_screen(Str text, uint32_t column)
{
    size_t offset = 0;
    for (size_t passed = 0, next = 0; offset < text.len; offset = next) {
        bool is_tab = text.ptr[offset] == '\t';
        unsigned width = take_character(text, &next);
        passed += is_tab ? TAB_WIDTH - passed % TAB_WIDTH : width;
        if (passed >= column)
            break;
    }
    return offset;
}

/* The screen column of the `^` below the quoted source, or 0 if there is none. */
static size_t caret_column(Str following)
{
    Buffer stripped = {0};
    size_t column = 0;
    for (int i = 0; i < CARET_LINES_MAX && column == 0; i++) {
        notation_strip_colours(str_take(&following, '\n'), &stripped);
        Str line = buffer_str(&stripped);
        size_t start = 0;
        for (size_t at = 0; at < line.len && str_is_one_of(line.ptr[at], " ~|^") && column == 0;
             at++) {
            start = line.ptr[at] == '|' ? at + strlen("| ") : start;
            column = line.ptr[at] == '^' ? at + 1 - start : 0;
        }
    }
    vec_free(&stripped);
    return column;
}

/* 2 for a name that the message spells, 1 for the start of any other token, and else 0. */
static unsigned plausibility(Str text, size_t offset, Str said)
{
    if (offset >= text.len || (unsigned char)text.ptr[offset] <= ' ')
        return 0;
    Str name = str_slice(text, offset, offset + str_name_length(str_from(text, offset)));
    if (name.len && offset > 0 && str_is_name_byte((unsigned char)text.ptr[offset - 1]))
        return 0;
    return name.len && str_find_name(said, name, 0) < said.len ? 2 : 1;
}

static bool is_diagnostic(Str said)
{
    return str_list_has("error warning note fatal required sorry missed optimized",
                        str_slice(said, 0, str_name_length(said)));
}

uint32_t columns_to_bytes(Str text, uint32_t column, Str said, Str following)
{
    if (column == 0 || !is_diagnostic(said) || str_equal(said, str_trim(text)))
        return column;
    size_t on_screen = offset_on_screen(text, column);
    if (on_screen == column - 1)
        return column;
    /* Both draw the caret where a screen shows the place. */
    size_t caret = caret_column(following);
    bool counts_screen =
        caret ? caret == column
              : plausibility(text, on_screen, said) > plausibility(text, column - 1, said);
    return counts_screen ? (uint32_t)on_screen + 1 : column;
}
