/* Stepping over C text without making tokens. Each function takes the position of the thing's first
 * byte and the end of the text, and returns the position after the thing. */
#ifndef WEND_SYNTAX_C_LEXER_SKIP_H
#define WEND_SYNTAX_C_LEXER_SKIP_H

#include "base/str.h"

#if defined(__SSE2__) && !defined(WEND_PORTABLE)
#include <emmintrin.h>
#endif

/* From a `/`. Returns `at` if no comment starts there. A line comment leaves its newline. */
const char *skip_comment(const char *at, const char *end);

/* From a quote, which may be that of a raw string or a digit separator: the bytes before it, back
 * to `start`, tell. An unclosed literal ends with its line. */
const char *skip_literal(const char *start, const char *at, const char *end);

/* From a `#`, over continued lines and comments, to the newline that ends the directive. */
const char *skip_directive(const char *at, const char *end);

/* Over blanks, continuations and block comments, within a directive. */
const char *skip_blanks(const char *at, const char *end);

/* Over name bytes. Most names end within one vector, which spares a branch for each byte. */
static inline const char *skip_name(const char *at, const char *end)
{
#if defined(__SSE2__) && !defined(WEND_PORTABLE)
    typedef unsigned char Bytes __attribute__((vector_size(16)));
    for (Bytes bytes; end - at >= (ptrdiff_t)sizeof bytes; at += sizeof bytes) {
        memcpy(&bytes, at, sizeof bytes);
        Bytes in_ascii = (Bytes)(((bytes | 0x20) - 'a' < 26) | (bytes - '0' < 10) | (bytes == '_') |
                                 (bytes == '$'));
        unsigned others = (uint16_t)~_mm_movemask_epi8((__m128i)(bytes | in_ascii));
        if (others)
            return at + __builtin_ctz(others);
    }
#endif
    while (at < end && str_is_name_byte((unsigned char)*at))
        at++;
    return at;
}

typedef enum { SKIP_PORTABLE, SKIP_SSE2, SKIP_AVX2 } SkipMethod;

/* The fastest method that this processor has. It has all those before it too. */
SkipMethod skip_best_method(void);

/* To the next of { } " ' / #, or `end`. */
const char *skip_to_structure(const char *at, const char *end, SkipMethod method);

#endif
