#include "syntax/text/definers.h"

#include "syntax/text/lines.h"
#include "syntax/text/spans.h"

typedef struct {
    size_t tag;   /* its index in the output */
    size_t depth; /* of the braces around it */
} OpenTag;

typedef VEC(OpenTag) OpenTags;

static const Definer *find_definer(const Language *language, Str word)
{
    for (const Definer *definer = language->definers; definer->keyword; definer++) {
        if (str_equal(word, str_of(definer->keyword)))
            return definer;
    }
    return NULL;
}

void definers_read(const Language *language, Str text, Tags *out)
{
    Spans spans = {0};
    spans_scan(language, text, 1 << SPAN_KEYWORD | 1 << SPAN_NAME | 1 << SPAN_PUNCTUATION, &spans);
    LineCursor lines = {.text = text};
    OpenTags open = {0};
    size_t depth = 0;
    for (size_t i = 0; i < spans.len; i++) {
        const Span *span = &spans.items[i];
        char mark = text.ptr[span->offset];
        depth += (mark == '{') - (mark == '}' && depth > 0);
        /* A definition ends at its `;` or closing brace; `{3-0}` in its head is no body. */
        bool goes_on = i + 1 < spans.len && strchr(",>)", text.ptr[span[1].offset]);
        while ((mark == ';' || (mark == '}' && !goes_on)) && open.len > 0 &&
               vec_last(&open).depth >= depth)
            out->items[open.items[--open.len].tag].end_line = lines_number_at(&lines, span->offset);

        if (span->kind != SPAN_KEYWORD || i + 1 == spans.len || span[1].kind != SPAN_NAME)
            continue;
        const Definer *definer = find_definer(language, span_text(text, span));
        if (!definer)
            continue;
        Tag tag = {.name = span_text(text, &span[1]),
                   .scope = open.len > 0 ? out->items[vec_last(&open).tag].name : (Str){0},
                   .label = str_of(definer->keyword),
                   .line = lines_number_at(&lines, span[1].offset),
                   .kind = definer->kind};
        vec_push(&open, (OpenTag){out->len, depth});
        vec_push(out, tag);
    }
    vec_free(&open);
    vec_free(&spans);
}
