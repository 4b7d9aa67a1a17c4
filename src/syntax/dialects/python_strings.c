#include "syntax/dialects/python_strings.h"

/* Where a pass over the spans stands. Depths count open brackets. */
typedef struct {
    Str text;
    size_t depth;
    size_t statement; /* the index of its first span */
    bool in_annotation;
    size_t annotation_depth;
    size_t literal_depth; /* within `Literal[...]` strings are values; 0 outside one */
} Annotations;

static bool span_is(const Annotations *pass, const Span *span, const char *words)
{
    return str_list_has(words, span_text(pass->text, span));
}

/* `name: `, `self.name: `, and in a `def` a parameter's `: ` or `->`. */
static bool begins_annotation(const Annotations *pass, const Span *spans, size_t at)
{
    const Span *first = &spans[pass->statement];
    size_t before = at - pass->statement;
    if (span_is(pass, first, "def") ||
        (span_is(pass, first, "async") && span_is(pass, first + 1, "def")))
        return pass->depth == 1 ? span_is(pass, &spans[at], ":")
                                : pass->depth == 0 && span_is(pass, &spans[at], ">");
    return first->kind == SPAN_NAME && pass->depth == 0 && span_is(pass, &spans[at], ":") &&
           (before == 1 || (before == 3 && span_is(pass, first + 1, ".")));
}

static void pass_mark(Annotations *pass, const Span *spans, size_t at)
{
    char mark = pass->text.ptr[spans[at].offset];
    if (!pass->in_annotation) {
        pass->in_annotation = at > pass->statement && begins_annotation(pass, spans, at);
        pass->annotation_depth = pass->depth;
    } else if (pass->depth == pass->annotation_depth && str_is_one_of(mark, "=,):;")) {
        pass->in_annotation = false;
    }
    if (str_is_one_of(mark, "([{")) {
        pass->depth++;
        if (!pass->literal_depth && at > 0 && span_is(pass, &spans[at - 1], "Literal Annotated"))
            pass->literal_depth = pass->depth;
    } else if (str_is_one_of(mark, ")]}") && pass->depth > 0) {
        pass->literal_depth = pass->depth-- > pass->literal_depth ? pass->literal_depth : 0;
    }
}

static void add_contents(const Language *language, Str text, const Span *string, Spans *out)
{
    Spans inner = {0};
    spans_scan(language, str_slice(span_text(text, string), 1, string->length - 1),
               SPANS_ALL & ~(1U << SPAN_COMMENT), &inner);
    vec_each (Span, span, &inner) {
        span->offset += string->offset + 1;
        vec_push(out, *span);
    }
    vec_free(&inner);
}

void python_strings_open(const Language *language, Str text, Spans *spans)
{
    Annotations pass = {.text = text};
    Spans out = {0};
    vec_reserve(&out, spans->len);
    size_t end = 0;
    for (size_t at = 0; at < spans->len; at++) {
        const Span *span = &spans->items[at];
        if (pass.depth == 0 && memchr(text.ptr + end, '\n', span->offset - end)) {
            pass.statement = at;
            pass.in_annotation = false;
        }
        end = span->offset + span->length;
        if (span->kind == SPAN_PUNCTUATION)
            pass_mark(&pass, spans->items, at);
        if (span->kind == SPAN_STRING && pass.in_annotation && !pass.literal_depth &&
            span->length > 2 && str_is_name_byte((unsigned char)text.ptr[span->offset + 1]) &&
            text.ptr[end - 1] == text.ptr[span->offset])
            add_contents(language, text, span, &out);
        else
            vec_push(&out, *span);
    }
    vec_free(spans);
    *spans = out;
}
