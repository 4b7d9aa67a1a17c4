/* What the two halves of the span scanner share: spans.c reads code, and spans_quotes.c comments
 * and strings. Each calls the other, since a string may hold code. */
#ifndef WEND_SYNTAX_TEXT_SCANNER_H
#define WEND_SYNTAX_TEXT_SCANNER_H

#include "syntax/text/spans.h"

enum { HERE_PENDING_MAX = 8 }; /* here-documents opened on one line */

/* A quote that has been opened. */
typedef struct {
    const Quote *quote;
    Str fence; /* or a here-document's word */
    const char *holes;
} Opened;

typedef struct Vocabulary Vocabulary;

typedef struct {
    const Language *language; /* may be NULL */
    Vocabulary *vocabulary;   /* NULL where keywords need not be told from names */
    Str text;
    size_t at;
    unsigned wanted;
    Spans *out;
    unsigned hole_depth;
    Opened pending[HERE_PENDING_MAX]; /* here-documents that begin on the next line */
    unsigned pending_count;
    bool in_name[UINT8_MAX + 1];
    bool opens_quote[UINT8_MAX + 1];
} Scanner;

/* Scans up to the `closer` of the hole that the scanner is in, or with 0 to the end. */
void scanner_read_code(Scanner *scanner, char closer, bool is_format);

/* Scans that quote if it opens at `offset`. Its prefix, if it has one, begins at `start`. */
bool scanner_try_quote(Scanner *scanner, const Quote *quote, size_t start, size_t offset);

/* From the end of a line, scans the here-documents that it has opened. */
void scanner_read_pending(Scanner *scanner);

/* 0 outside the text, so offset -1 will do. */
static inline unsigned char byte_at(const Scanner *scanner, size_t offset)
{
    return offset < scanner->text.len ? (unsigned char)scanner->text.ptr[offset] : 0;
}

static inline bool is_blank(unsigned char byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r' && byte != '\n');
}

static inline bool is_digit(unsigned char byte)
{
    return byte >= '0' && byte <= '9';
}

static inline bool stands_at(const Scanner *scanner, size_t offset, Str part)
{
    return str_starts_with(str_slice(scanner->text, offset, scanner->text.len), part);
}

static inline size_t past_blanks(const Scanner *scanner, size_t offset)
{
    while (is_blank(byte_at(scanner, offset)))
        offset++;
    return offset;
}

static inline size_t past_name(const Scanner *scanner, size_t offset)
{
    while (scanner->in_name[byte_at(scanner, offset)])
        offset++;
    return offset;
}

static inline bool begins_line(const Scanner *scanner, size_t offset)
{
    while (offset > 0 && is_blank(byte_at(scanner, offset - 1)))
        offset--;
    return offset == 0 || byte_at(scanner, offset - 1) == '\n';
}

/* Ends a span of `kind` that began at `start`, and moves on to `end`. */
static inline void emit(Scanner *scanner, SpanKind kind, size_t start, size_t end)
{
    scanner->at = end < scanner->text.len ? end : scanner->text.len;
    if ((scanner->wanted >> kind & 1) && scanner->at > start)
        vec_push(scanner->out, (Span){(uint32_t)start, (uint32_t)(scanner->at - start), kind});
}

#endif
