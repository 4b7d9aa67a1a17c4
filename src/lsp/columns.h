/* Between the bytes of a line and the units in which a client counts its characters. */
#ifndef WEND_LSP_COLUMNS_H
#define WEND_LSP_COLUMNS_H

#include "base/str.h"

/* In the first two, a byte that is not UTF-8 counts as the Latin-1 that an editor takes it for. */
typedef enum { UNITS_UTF16, UNITS_UTF8, UNITS_BYTES } ColumnUnits;

uint32_t columns_count(ColumnUnits units, Str text);

/* The offset of the character that holds unit number `count`, or else the length of `line`. */
size_t columns_offset(ColumnUnits units, Str line, uint32_t count);

#endif
