/* Splits text into comments, strings, keywords and the rest, as its row in the language table
 * describes them. It takes any bytes, in linear time. */
#ifndef WEND_SYNTAX_TEXT_SPANS_H
#define WEND_SYNTAX_TEXT_SPANS_H

#include "base/vec.h"
#include "syntax/text/language.h"

typedef enum {
    SPAN_COMMENT,
    SPAN_STRING, /* with its quotes. Code inside it, as in "${x}", splits it in two */
    SPAN_KEYWORD,
    SPAN_TYPE,
    SPAN_NUMBER,
    SPAN_DIRECTIVE,   /* from `#` to the end of the directive's name */
    SPAN_NAME,        /* any other identifier */
    SPAN_PUNCTUATION, /* any other byte that is not blank */
} SpanKind;

/* Sets of kinds. */
enum {
    SPANS_MENTIONS = 1 << SPAN_COMMENT | 1 << SPAN_STRING,
    SPANS_COLOURED = (1 << SPAN_NAME) - 1,
    SPANS_ALL = (1 << (SPAN_PUNCTUATION + 1)) - 1,
};

typedef struct {
    uint32_t offset; /* in bytes */
    uint32_t length; /* never 0; a comment or string may cover many lines */
    uint8_t kind;    /* a SpanKind */
} Span;

typedef VEC(Span) Spans;

/* Replaces `out` with the spans whose kinds are in `wanted`, in order and without overlap.
 * `text` is a whole file, shorter than 4 GB. Without a `language` there are only names, numbers
 * and punctuation. */
void spans_scan(const Language *language, Str text, unsigned wanted, Spans *out);

/* The index of the first span that ends after `byte_offset`, or the number of spans. */
size_t spans_from(const Spans *spans, size_t byte_offset);

/* The span that covers `byte_offset`, or NULL. */
const Span *spans_at(const Spans *spans, size_t byte_offset);

static inline Str span_text(Str text, const Span *span)
{
    return (Str){text.ptr + span->offset, span->length};
}

/* Is this one of `spans` the path of an #include, with its quotes or angles? */
static inline bool span_is_included_path(Str text, const Spans *spans, const Span *span)
{
    return span->kind == SPAN_STRING && span > spans->items && span[-1].kind == SPAN_DIRECTIVE &&
           str_contains(span_text(text, span - 1), STR("include"));
}

#endif
