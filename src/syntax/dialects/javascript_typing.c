/* The types of TypeScript, the expressions of both languages, and what the built-in types yield. */
#include "syntax/dialects/terms.h"

/* `name?: T` among parameters, or in a tuple, where the name may be left out. */
static const Term *labelled_type(TermReader *reader)
{
    if (terms_see(reader, 0, "this"))
        return NULL;
    bool is_rest = terms_take(reader, "...");
    TermReader type = *reader;
    terms_pass(&type);
    terms_take(&type, "?");
    const Term *term = terms_type(terms_take(&type, ":") ? &type : reader);
    return is_rest ? terms_apply(reader->arena, "for", term) : term;
}

static const Term *parenthesised_type(TermReader *reader)
{
    uint32_t first = reader->at;
    if (!scopes_is(reader->scopes, terms_lexeme(reader, 0)->link + 1, "=>")) {
        terms_pass(reader);
        return terms_at(reader->arena, TERM_TYPE_AT, first + 1);
    }
    const Term *parameters = terms_items(reader, labelled_type);
    reader->at++;
    Term function = *terms_function(reader->arena, parameters, terms_type(reader));
    if (scopes_is(reader->scopes, first + 1, "this")) /* `(this: T) => void` */
        function.of = terms_at(reader->arena, TERM_TYPE_AT, first + 3);
    return terms_new(reader->arena, function);
}

/* `{[K in keyof T]: ...}` has the members of T. */
static const Term *braced_type(TermReader *reader, uint32_t brace)
{
    TermReader inside = terms_from(reader, brace + 1);
    while (terms_take(&inside, "- + readonly"))
        continue;
    bool is_mapped =
        terms_see(&inside, 0, "[") && terms_see(&inside, 2, "in") && terms_see(&inside, 3, "keyof");
    return is_mapped ? terms_at(reader->arena, TERM_TYPE_AT, inside.at + 4)
                     : terms_at(reader->arena, TERM_BODY, brace);
}

static const Term *type_form(TermReader *reader)
{
    Arena *arena = reader->arena;
    uint32_t first = reader->at;
    SpanKind kind = terms_lexeme(reader, 0)->kind;
    if (kind == SPAN_STRING || kind == SPAN_NUMBER || terms_see(reader, 0, "true false")) {
        reader->at++;
        return kind == SPAN_STRING
                   ? terms_new(arena, (Term){TERM_BUILT_IN, first, .name = TYPE_STRING})
                   : terms_built_in(arena, "number", NULL);
    }
    if (terms_take(reader, "readonly new abstract < -"))
        return terms_single_type(reader);
    if (terms_take(reader, "keyof")) {
        terms_single_type(reader);
        return terms_built_in(arena, TYPE_STRING, NULL);
    }
    if (terms_take(reader, "typeof"))
        return terms_new(arena, (Term){TERM_NAME, .at = terms_single_type(reader)->at});
    if (terms_see(reader, 1, "is")) { /* `x is T` */
        reader->at += 2;
        return terms_built_in(arena, "boolean", terms_type(reader));
    }
    if (terms_take(reader, "{"))
        return braced_type(reader, first);
    if (terms_see(reader, 0, "["))
        return terms_built_in(arena, TYPE_TUPLE, terms_items(reader, labelled_type));
    return terms_see(reader, 0, "(") ? parenthesised_type(reader) : NULL;
}

static const Term *operand_form(TermReader *reader)
{
    uint32_t first = reader->at;
    if (terms_take(reader, "{"))
        return terms_at(reader->arena, TERM_BODY, first);
    if (terms_lexeme(reader, 0)->opens && terms_take(reader, "<")) { /* `<T>x` */
        terms_operand(reader);
        return terms_at(reader->arena, TERM_TYPE_AT, first + 1);
    }
    if (!terms_take(reader, "typeof"))
        return NULL;
    terms_operand(reader);
    return terms_built_in(reader->arena, TYPE_STRING, NULL);
}

/* `{...} as T`, `<T>{...}` and the pattern of `({a, b} = value)` */
static const Term *expected_form(TermReader *reader)
{
    const Lexeme *first = terms_lexeme(reader, 0);
    if (first->opens && scopes_is(reader->scopes, first->link + 1, "as satisfies") &&
        !scopes_is(reader->scopes, first->link + 2, "const"))
        return terms_at(reader->arena, TERM_TYPE_AT, first->link + 2);
    if (first->opens && terms_see(reader, 0, "{") &&
        scopes_is(reader->scopes, first->link + 1, "="))
        return terms_at(reader->arena, TERM_VALUE_AT, first->link + 2);
    if (terms_see(reader, -1, ">") && terms_lexeme(reader, -1)->closes)
        return terms_at(reader->arena, TERM_TYPE_AT, terms_lexeme(reader, -1)->link + 1);
    return NULL;
}

#define ARRAYS "Array ReadonlyArray ArrayLike"
#define SETS "Set ReadonlySet WeakSet"
#define ITERATORS "Iterable IterableIterator Iterator Generator AsyncIterable AsyncGenerator"
#define MAPS "Map ReadonlyMap WeakMap"
#define PROMISES "Promise PromiseLike"
#define EACH "fn<$0,?,?>"

static const Yield library[] = {
    {"Readonly Partial Required NonNullable Pick Omit Exclude Extract NoInfer", "=", "$0", NULL},
    {"Awaited", "=", "$0.await", NULL},
    {"InstanceType ReturnType", "=", "$0.()", NULL},
    {ARRAYS " " SETS " " ITERATORS, "for []", "$0", NULL},
    {ARRAYS, "pop shift at find findLast", "$0", EACH},
    {ARRAYS, "filter slice splice concat reverse toReversed", "$s", EACH},
    {ARRAYS, "sort toSorted", "$s", "fn<$0,$0,?>"},
    {ARRAYS, "map", "Array<$r>", EACH},
    {ARRAYS, "flatMap", "Array<$r.for>", EACH},
    {ARRAYS, "reduce reduceRight", "$t|$b", "fn<$t|$b,$0,?>"},
    {ARRAYS " " SETS, "forEach some every findIndex", "boolean", EACH},
    {ARRAYS " " SETS, "push unshift add", "number", "$0"},
    {ARRAYS " " SETS, "values", "Iterable<$0>", NULL},
    {ARRAYS, "entries", "Iterable<tuple<number,$0>>", NULL},
    {ARRAYS, "join", TYPE_STRING, NULL},
    {ARRAYS, "length", "number", NULL},
    {"Array", "from", "Array<$a.for>", NULL},
    {MAPS, "for", "tuple<$0,$1>", NULL},
    {MAPS, "get", "$1", NULL},
    {MAPS, "set", "$s", "$1"},
    {MAPS, "keys", "Iterable<$0>", NULL},
    {MAPS, "values", "Iterable<$1>", NULL},
    {MAPS, "entries", "Iterable<tuple<$0,$1>>", NULL},
    {MAPS, "forEach", "?", "fn<$1,$0,?>"},
    {"Record", "[] .", "$1", NULL},
    {"Object", "values", "Array<$a.[]>", NULL},
    {"Object", "entries", "Array<tuple<String,$a.[]>>", NULL},
    {"Object", "keys", "Array<String>", NULL},
    {"Object", "freeze seal", "$a", NULL},
    {PROMISES, "await", "$0", NULL},
    {PROMISES, "then", "Promise<$r.await>", "fn<$0,?>"},
    {PROMISES, "catch finally", "$s", NULL},
    {PROMISES, "resolve", "Promise<$a.await>", NULL},
    {"boolean", "is", "$0", NULL},
    {"WeakRef", "deref", "$0", NULL},
    {"String string", "slice substring trim replace toLowerCase toUpperCase", TYPE_STRING, NULL},
    {"String string", "split", "Array<String>", NULL},
    {"Math", "abs ceil floor max min pow random round sqrt", "number", NULL},
    {"document", "createElement getElementById querySelector", "Element", NULL},
    {"*", "classList dataset headers parentElement parentNode searchParams", "Element", NULL},
    {"*", "toString toFixed", TYPE_STRING, NULL},
    {"*", "bind prototype", "$s", NULL},
    {0},
};

const Typing typing_script = {
    .type = type_form,
    .operand = operand_form,
    .expected = expected_form,
    .array = "Array",
    .arguments = "<",
    .joiner = "&",
    .prelude = "Array Boolean Date Error JSON Map Math Number Object Omit Partial Pick Promise "
               "Readonly Record RegExp Required Set String Symbol WeakMap console",
    .anything = "any unknown never object Object Function",
    .spellings = "int=number long=number float=number double=number String=string",
    .library = library,
};
