/* Go's types and expressions, and what its built-in ones yield. */
#include "syntax/dialects/go_typing.h"

/* `a int` and `a []int` begin with a name, but `pkg.T` and `List[T]` are types. */
static bool is_named_parameter(const TermReader *reader)
{
    const Lexeme *next = terms_lexeme(reader, 1);
    uint32_t after = terms_see(reader, 1, "[") ? next->link + 1 : reader->at + 1;
    return terms_lexeme(reader, 0)->kind == SPAN_NAME &&
           !scopes_is(reader->scopes, after, ". , ) ]");
}

/* In `a, b int`, the type of `a` is that of the next parameter that has one. */
static const Term *parameter(TermReader *reader)
{
    TermReader typed = *reader;
    for (unsigned i = 0; i < TERMS_ITEMS_MAX && terms_see(&typed, 1, ","); i++)
        typed.at += 2;
    bool is_named = is_named_parameter(&typed);
    return terms_new(reader->arena, (Term){TERM_TYPE_AT, is_named ? typed.at + 1 : reader->at,
                                           .number = is_named ? reader->at : 0});
}

const Term *go_typing_parameters(TermReader *reader)
{
    return terms_items(reader, parameter);
}

const Term *go_typing_results(TermReader *reader)
{
    const Lexeme *first = terms_lexeme(reader, 0);
    if (first->starts_line || first->closes || first->kind == SPAN_STRING ||
        terms_see(reader, 0, "{ , ; ="))
        return terms_built_in(reader->arena, TYPE_TUPLE, NULL);
    if (!terms_see(reader, 0, "("))
        return terms_at(reader->arena, TERM_TYPE_AT, reader->at);
    const Term *list = go_typing_parameters(reader);
    return list && !list->next ? list : terms_built_in(reader->arena, TYPE_TUPLE, list);
}

static const Term *type_form(TermReader *reader)
{
    Arena *arena = reader->arena;
    uint32_t first = reader->at;
    if (terms_take(reader, "* < - ~"))
        return terms_single_type(reader);
    if (terms_take(reader, "[ ..."))
        return terms_built_in(arena, "[]", terms_single_type(reader));
    if (terms_take(reader, "chan"))
        return terms_built_in(arena, "chan", terms_single_type(reader));
    if (terms_take(reader, "("))
        return terms_at(arena, TERM_TYPE_AT, first + 1);
    if (terms_take(reader, "map") && terms_take(reader, "[")) {
        const Term *key = terms_at(arena, TERM_TYPE_AT, first + 2);
        return terms_built_in(arena, "map", terms_pair(arena, key, terms_single_type(reader)));
    }
    if (terms_take(reader, "struct interface") && terms_take(reader, "{"))
        return reader->at == first + 3 ? terms_built_in(arena, "any", NULL)
                                       : terms_at(arena, TERM_BODY, first + 1);
    if (!terms_take(reader, "func"))
        return NULL;
    const Term *parameters = go_typing_parameters(reader);
    return terms_function(arena, parameters, go_typing_results(reader));
}

static const Term *operand_form(TermReader *reader)
{
    uint32_t first = reader->at;
    if (terms_see(reader, 0, "<") && terms_see(reader, 1, "-")) {
        reader->at += 2;
        return terms_apply(reader->arena, "for", terms_operand(reader));
    }
    if (terms_see(reader, 0, "make new") && terms_see(reader, 1, "(") &&
        !terms_see(reader, -1, ".") && !scopes_visible(reader->scopes, first)) {
        reader->at++;
        terms_pass(reader);
        return terms_at(reader->arena, TERM_TYPE_AT, first + 2);
    }
    if (!terms_see(reader, 0, "[ map struct chan"))
        return NULL;
    const Term *type = terms_single_type(reader);
    terms_take(reader, "{ (");
    return type;
}

/* Where the type begins that ends at `at`: `[]*pkg.T`, `map[K]struct{...}`. */
static uint32_t type_start(const Scopes *scopes, uint32_t at)
{
    if (scopes_lexeme(scopes, at)->closes)
        at = scopes_lexeme(scopes, at)->link - 1;
    at -= scopes_is(scopes, at - 1, ".") ? 2 : 0;
    for (unsigned i = 0; i < TERMS_DEPTH_MAX && !scopes_lexeme(scopes, at)->starts_line; i++) {
        uint32_t before = at - 1 - scopes_is(scopes, at - 1, "*");
        if (!scopes_is(scopes, before, "]") || !scopes_lexeme(scopes, before)->closes)
            break;
        at = scopes_lexeme(scopes, before)->link;
        at -= scopes_is(scopes, at - 1, "map");
    }
    return at;
}

/* The braces of `T{...}` are a T, and those within `[]T{{...}}` its element. */
static const Term *expected_form(TermReader *reader)
{
    if (!terms_see(reader, 0, "{"))
        return NULL;
    if (!terms_see(reader, -1, "{ , :"))
        return terms_at(reader->arena, TERM_TYPE_AT, type_start(reader->scopes, reader->at - 1));
    const Lexeme *brace = terms_lexeme(reader, 0);
    bool is_key = scopes_is(reader->scopes, brace->link + 1, ":");
    return terms_apply(reader->arena, is_key ? "key" : "for",
                       terms_at(reader->arena, TERM_EXPECTED_AT, brace->bracket));
}

static const Yield library[] = {
    {"[] chan Seq", "for []", "$0", NULL},
    {"map Seq2", "for []", "$1", NULL},
    {"map chan Seq Seq2", "key", "$0", NULL},
    {"[] string", "key", "int", NULL},
    {"-", "append min max", "$a", NULL},
    {"-", "len cap copy", "int", NULL},
    {"-", "recover", "?", NULL},
    {"slices maps", "Clone Compact Delete DeleteFunc Insert Grow Clip Concat", "$a", NULL},
    {"slices", "Collect Sorted", "[]<$a.for>", NULL},
    {"slices maps", "Values", "Seq<$a.for>", NULL},
    {"maps", "Keys", "Seq<$a.key>", NULL},
    {"error", "methods", "Error", NULL},
    {"Stringer", "methods", "String", NULL},
    {"Closer", "methods", "Close", NULL},
    {"Reader", "methods", "Read", NULL},
    {"Writer", "methods", "Write", NULL},
    {"ReadCloser", "methods", "Read|Close", NULL},
    {"WriteCloser", "methods", "Write|Close", NULL},
    {"ReadWriter", "methods", "Read|Write", NULL},
    {"ReadWriteCloser", "methods", "Read|Write|Close", NULL},
    {"Locker", "methods", "Lock|Unlock", NULL},
    {"Mutex", "methods", "Lock|TryLock|Unlock", NULL},
    {"RWMutex", "methods", "Lock|RLock|RLocker|RUnlock|TryLock|TryRLock|Unlock", NULL},
    {"Once", "methods", "Do", NULL},
    {"WaitGroup", "methods", "Add|Done|Go|Wait", NULL},
    {"Context", "methods", "Deadline|Done|Err|Value", NULL},
    {"Interface", "methods", "Len|Less|Swap", NULL},
    {"Pointer", "Load Swap", "$0", NULL},
    {0},
};

const Typing typing_go = {
    .type = type_form,
    .operand = operand_form,
    .expected = expected_form,
    .array = "[]",
    .arguments = "[",
    .prelude = "append cap clear close comparable complex copy delete imag iota len make max min "
               "new panic print println real recover",
    .spellings = "boolean=bool double=float64 String=string char=rune null=?",
    .library = library,
};
