/* From spans to lexemes: whole operators, paired brackets, and what neighbours say of a name. */
#include "syntax/dialects/dialect.h"

#define ASSIGNMENTS "= += -= *= /= %= &= |= ^= <<= **= //= &&= ||= ?\?= &^= ?= ++ --"

typedef VEC(uint32_t) Openers;

static bool joins_operator(const Scopes *scopes, const Span *span)
{
    const Lexeme *last = &vec_last(&scopes->lexemes);
    return span->kind == SPAN_PUNCTUATION && last->kind == SPAN_PUNCTUATION && last->length > 0 &&
           last->offset + last->length == span->offset &&
           str_list_has(":: -> => == != <= >= := .. ... ..= ?. && || ?\? << ** // === !== "
                        "&^ " ASSIGNMENTS,
                        (Str){scopes->text.ptr + last->offset, last->length + 1});
}

/* As in b"..." and u'...'. */
static bool has_prefix(const Scopes *scopes, const Span *span)
{
    const Lexeme *last = &vec_last(&scopes->lexemes);
    return span->kind == SPAN_STRING && last->offset + last->length == span->offset &&
           strchr("\"'", scopes->text.ptr[span->offset]) && scopes->dialect != &dialect_tags &&
           scopes->dialect != &dialect_shell &&
           scopes_is(scopes, (uint32_t)scopes->lexemes.len - 1, "b r u c br rb B R U");
}

static void add_lexeme(Scopes *scopes, const Span *span)
{
    Lexeme *last = &vec_last(&scopes->lexemes);
    if (joins_operator(scopes, span) || has_prefix(scopes, span)) {
        last->length += span->length;
        last->kind = span->kind;
        return;
    }
    size_t gap = last->offset + last->length;
    Lexeme lexeme = {.offset = span->offset, .length = span->length, .kind = span->kind};
    lexeme.starts_line = gap == 0 || memchr(scopes->text.ptr + gap, '\n', span->offset - gap);
    if (lexeme.kind == SPAN_TYPE ||
        (lexeme.kind == SPAN_KEYWORD && !lexeme.starts_line &&
         scopes_is(scopes, (uint32_t)scopes->lexemes.len - 1, ". ?.") &&
         !str_list_has("import class await", span_text(scopes->text, span))))
        lexeme.kind = SPAN_NAME;
    vec_push(&scopes->lexemes, lexeme);
}

static char mark_of(const Scopes *scopes, uint32_t at)
{
    const Lexeme *lexeme = scopes_lexeme(scopes, at);
    return lexeme->kind == SPAN_PUNCTUATION && lexeme->length == 1
               ? scopes->text.ptr[lexeme->offset]
               : ' ';
}

static void pair(Scopes *scopes, uint32_t opener, uint32_t closer)
{
    Lexeme *lexemes = scopes->lexemes.items;
    lexemes[opener].opens = lexemes[closer].closes = true;
    lexemes[opener].link = closer;
    lexemes[closer].link = opener;
}

/* People put a blank after a `<` that compares. */
static bool may_open_angles(const Scopes *scopes, uint32_t at)
{
    const Lexeme *next = scopes_lexeme(scopes, at + 1);
    return (scopes->dialect->flags & DIALECT_ANGLES) &&
           (next->starts_line || next->offset == scopes_lexeme(scopes, at)->offset + 1);
}

static bool rules_out_angles(const Scopes *scopes, uint32_t at)
{
    return scopes_lexeme(scopes, at)->kind == SPAN_PUNCTUATION &&
           (scopes_is(scopes, at, "; ) ] } && || == === != !== <= >= / %") ||
            (mark_of(scopes, at) == '{' && !scopes_is(scopes, at - 1, "< , | & = extends")));
}

/* A bracket without a partner stays punctuation. A `}` gives up those that its braces hold. */
static void pair_brackets(Scopes *scopes)
{
    Openers open = {0};
    for (uint32_t at = 1; at < scopes->lexemes.len; at++) {
        char mark = mark_of(scopes, at);
        while (open.len > 0 && mark_of(scopes, vec_last(&open)) != '{' &&
               (mark == '}' ||
                (mark_of(scopes, vec_last(&open)) == '<' && rules_out_angles(scopes, at))))
            open.len--;
        char top = open.len > 0 ? mark_of(scopes, vec_last(&open)) : ' ';
        if (mark == '(' || mark == '[' || mark == '{' ||
            (mark == '<' && may_open_angles(scopes, at)))
            vec_push(&open, at);
        else if ((top == '(' && mark == ')') || (top == '[' && mark == ']') ||
                 (top == '{' && mark == '}') || (top == '<' && mark == '>'))
            pair(scopes, open.items[--open.len], at);
    }
    vec_free(&open);
}

static void read_neighbours(Scopes *scopes, uint32_t at)
{
    Lexeme *name = scopes_lexeme(scopes, at);
    if (scopes_is(scopes, at - 1, ". ?. ::") && !(scopes->dialect->flags & DIALECT_NO_MEMBERS)) {
        name->use = USE_MEMBER;
        name->link = at - 2;
    }
    const Lexeme *before = scopes_lexeme(scopes, at - 1);
    uint32_t dot = before->closes ? before->link - 1 : at - 2;
    if (scopes_is(scopes, at - 1, "> #") && scopes_is(scopes, dot, ".") &&
        (scopes->dialect->flags & DIALECT_ANGLES)) { /* `a.<T>f()` and `a.#f` */
        name->use = USE_MEMBER;
        name->link = dot - 1;
    }
    if (scopes_is(scopes, at, "_") && (scopes->dialect->flags & DIALECT_BLANK))
        name->use = USE_NOTHING;
    uint32_t after =
        at + 1 + (scopes_is(scopes, at + 1, ":: ?.") && mark_of(scopes, at + 2) != ' ');
    if (mark_of(scopes, after) == '<' && scopes_lexeme(scopes, after)->opens)
        after = scopes_lexeme(scopes, after)->link + 1;
    name->is_called =
        mark_of(scopes, after) == '(' && (!scopes_lexeme(scopes, after)->starts_line ||
                                          (scopes->dialect->flags & DIALECT_SEPARATE_CALLS));
    name->is_written = scopes_is(scopes, at + 1, ASSIGNMENTS) ||
                       (mark_of(scopes, at + 1) == '>' && scopes_is(scopes, at + 2, ">=")) ||
                       (scopes_is(scopes, at - 1, "++ --") && !name->starts_line &&
                        !scopes_is(scopes, at + 1, ". ["));
}

void dialect_split(Scopes *scopes, const Language *language)
{
    Spans spans = {0};
    spans_scan(language, scopes->text, SPANS_ALL & ~(1U << SPAN_COMMENT), &spans);
    if (scopes->dialect->open_strings)
        scopes->dialect->open_strings(language, scopes->text, &spans);
    vec_reserve(&scopes->lexemes, spans.len + 1);
    vec_push(&scopes->lexemes, (Lexeme){.kind = SPAN_PUNCTUATION});
    vec_each (const Span, span, &spans)
        add_lexeme(scopes, span);
    vec_free(&spans);
    pair_brackets(scopes);
    uint32_t bracket = 0;
    for (uint32_t at = 1; at < scopes->lexemes.len; at++) {
        Lexeme *lexeme = &scopes->lexemes.items[at];
        lexeme->bracket = lexeme->closes ? scopes_lexeme(scopes, lexeme->link)->bracket : bracket;
        bracket = lexeme->opens ? at : lexeme->bracket;
        if (lexeme->kind == SPAN_KEYWORD && scopes->dialect->is_name &&
            scopes->dialect->is_name(scopes, at))
            lexeme->kind = SPAN_NAME;
        if (lexeme->kind == SPAN_NAME)
            read_neighbours(scopes, at);
    }
}
