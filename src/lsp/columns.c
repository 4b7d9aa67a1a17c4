#include "lsp/columns.h"

#include "base/utf8.h"

enum { LAST_IN_ONE_UTF16_UNIT = 0xffff };

/* Passes whole characters while they fit in `*count` units, and leaves there how many it passed. */
static size_t pass(ColumnUnits units, Str text, uint32_t *count)
{
    if (units == UNITS_BYTES)
        return *count = text.len < *count ? (uint32_t)text.len : *count;
    Utf8Decoder decoder = {0};
    size_t at = 0;
    uint32_t passed = 0;
    while (at < text.len) {
        uint32_t code;
        size_t length = utf8_decode(&decoder, text, at, &code);
        uint32_t width = units == UNITS_UTF16 ? 1 + (code > LAST_IN_ONE_UTF16_UNIT)
                         : length             ? (uint32_t)length
                                              : 2;
        if (width > *count - passed)
            break;
        passed += width;
        at += length ? length : 1;
    }
    utf8_close(&decoder);
    *count = passed;
    return at;
}

uint32_t columns_count(ColumnUnits units, Str text)
{
    uint32_t count = UINT32_MAX;
    (void)pass(units, text, &count);
    return count;
}

size_t columns_offset(ColumnUnits units, Str line, uint32_t count)
{
    return pass(units, line, &count);
}
