/* Between byte offsets and line numbers. Only LF ends a line; lines and columns count from 1. */
#ifndef WEND_SYNTAX_TEXT_LINES_H
#define WEND_SYNTAX_TEXT_LINES_H

#include "base/str.h"

/* Remembers the last line visited, so a request costs the distance from the one before.
 * Start with `(LineCursor){.text = text}`. */
typedef struct {
    Str text;
    size_t offset;
    uint32_t lines_above;   /* of `offset` */
    uint32_t measured_line; /* the line that the next two bound, or 0 */
    size_t line_start;
    size_t line_end;
} LineCursor;

typedef struct {
    uint32_t line;
    uint32_t column; /* in bytes */
    size_t start;    /* the byte offset of column 1 */
    Str text;        /* without its CR or LF */
} Line;

/* The line that holds `byte_offset`. */
Line lines_at_offset(LineCursor *cursor, size_t byte_offset);

/* Only its number, which costs less. */
uint32_t lines_number_at(LineCursor *cursor, size_t byte_offset);

/* Column 1 of line `number`, or of the last line if there are fewer. */
Line lines_at_number(LineCursor *cursor, uint32_t number);

#endif
