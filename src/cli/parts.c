#include "cli/parts.h"

void parts_add_number(Buffer *out, uint32_t number)
{
    char digits[sizeof "4294967295"];
    size_t start = sizeof digits;
    do
        digits[--start] = (char)('0' + number % 10);
    while (number /= 10);
    buffer_add(out, (Str){digits + start, sizeof digits - start});
}

static bool is_inside_character(Str text, size_t offset)
{
    return offset < text.len && ((unsigned char)text.ptr[offset] & 0xc0) == 0x80;
}

Str parts_shown_text(const Printer *printer, const Row *row)
{
    enum { UTF8_TAIL_BYTES = 3 };
    size_t room = printer->max_columns;
    if (room == 0 || row->text.len <= room)
        return row->text;
    size_t name = row->column ? row->column - 1 : 0;
    size_t margin = row->length < room ? (room - row->length) / 2 : 0;
    size_t start = name > margin ? name - margin : 0;
    start = start < row->text.len - room ? start : row->text.len - room;
    size_t end = start + room;
    for (int i = 0; i < UTF8_TAIL_BYTES; i++) {
        start += start < name && start < end && is_inside_character(row->text, start);
        end -= end > start && is_inside_character(row->text, end);
    }
    return (Str){row->text.ptr + start, end - start};
}

size_t parts_bytes_cut_before(Str shown, const Row *row)
{
    return shown.len < row->text.len ? (size_t)(shown.ptr - row->text.ptr) : 0;
}

Str parts_evidence(Printer *printer, const Row *row)
{
    printer->scratch.len = 0;
    if (printer->explain)
        resolve_explain(row->evidence, &printer->scratch);
    return buffer_str(&printer->scratch);
}
