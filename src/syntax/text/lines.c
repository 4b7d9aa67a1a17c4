#include "syntax/text/lines.h"

static uint32_t count_newlines(const char *text, size_t length)
{
    /* Blocks of a fixed size with a one-byte sum, which compilers turn into vector code. */
    enum { BLOCK = 128 };
    uint32_t count = 0;
    size_t at = 0;
    for (; at + BLOCK <= length; at += BLOCK) {
        uint8_t in_block = 0;
        for (size_t i = 0; i < BLOCK; i++)
            in_block += text[at + i] == '\n';
        count += in_block;
    }
    for (; at < length; at++)
        count += text[at] == '\n';
    return count;
}

uint32_t lines_number_at(LineCursor *cursor, size_t byte_offset)
{
    size_t offset = byte_offset < cursor->text.len ? byte_offset : cursor->text.len;
    size_t from = offset < cursor->offset ? offset : cursor->offset;
    size_t to = offset < cursor->offset ? cursor->offset : offset;
    uint32_t crossed = from < to ? count_newlines(cursor->text.ptr + from, to - from) : 0;
    if (offset < cursor->offset)
        cursor->lines_above -= crossed;
    else
        cursor->lines_above += crossed;
    cursor->offset = offset;
    return cursor->lines_above + 1;
}

Line lines_at_offset(LineCursor *cursor, size_t byte_offset)
{
    uint32_t number = lines_number_at(cursor, byte_offset);
    Str text = cursor->text;
    if (cursor->measured_line != number) {
        size_t start = cursor->offset;
        while (start > 0 && text.ptr[start - 1] != '\n')
            start--;
        Str rest = str_slice(text, start, text.len);
        cursor->measured_line = number;
        cursor->line_start = start;
        cursor->line_end = start + str_take(&rest, '\n').len;
    }
    Line line = {.line = number,
                 .column = (uint32_t)(cursor->offset - cursor->line_start + 1),
                 .start = cursor->line_start,
                 .text = str_slice(text, cursor->line_start, cursor->line_end)};
    if (str_ends_with(line.text, STR("\r")))
        line.text.len--;
    return line;
}

Line lines_at_number(LineCursor *cursor, uint32_t number)
{
    enum { STRIDE_BYTES = 512 };
    Str text = cursor->text;
    while (cursor->lines_above + 1 < number && cursor->offset + STRIDE_BYTES < text.len)
        lines_number_at(cursor, cursor->offset + STRIDE_BYTES);
    while (cursor->offset > 0 && cursor->lines_above + 1 >= number)
        lines_number_at(cursor, cursor->offset > STRIDE_BYTES ? cursor->offset - STRIDE_BYTES : 0);
    while (cursor->lines_above + 1 < number && cursor->offset < text.len) {
        const char *end = memchr(text.ptr + cursor->offset, '\n', text.len - cursor->offset);
        if (!end || (size_t)(end - text.ptr) + 1 == text.len)
            break;
        cursor->offset = (size_t)(end - text.ptr) + 1;
        cursor->lines_above++;
    }
    return lines_at_offset(cursor, lines_at_offset(cursor, cursor->offset).start);
}
