/* Python's annotations and expressions, and what its built-in types yield. */
#include "syntax/dialects/terms.h"

static const Term *type_form(TermReader *reader)
{
    Arena *arena = reader->arena;
    uint32_t first = reader->at;
    if (terms_see(reader, 0, "[")) /* the parameters of a Callable */
        return terms_built_in(arena, TYPE_TUPLE, terms_items(reader, terms_type));
    if (terms_see(reader, 0, "("))
        return terms_new(arena,
                         (Term){.kind = TERM_EITHER, .list = terms_items(reader, terms_type)});
    reader->at += terms_see(reader, 1, ".") ? 2 : 0;
    if (!terms_see(reader, 1, "[") || !terms_take(reader, "Union Type type Callable")) {
        reader->at = first;
        return NULL;
    }
    uint32_t name = reader->at - 1;
    const Term *list = terms_type_arguments(reader);
    if (scopes_is(reader->scopes, name, "Union"))
        return terms_new(arena, (Term){.kind = TERM_EITHER, .list = list});
    if (scopes_is(reader->scopes, name, "Callable"))
        return list ? terms_function(arena, list->list, list->next) : terms_function(arena, 0, 0);
    return terms_part(arena, TERM_CLASS, list, 0);
}

/* `{k: v}` and `{v}` */
static const Term *braces(TermReader *reader)
{
    Arena *arena = reader->arena;
    TermReader inside = terms_from(reader, reader->at + 1);
    terms_pass(reader);
    const Term *key = terms_value(&inside);
    if (!terms_take(&inside, ":"))
        return terms_built_in(arena, "set", key);
    const Term *value = terms_value(&inside);
    /* The values of several entries may differ. */
    return terms_built_in(arena, "dict",
                          terms_pair(arena, key, terms_see(&inside, 0, ",") ? NULL : value));
}

static const Term *operand_form(TermReader *reader)
{
    uint32_t first = reader->at;
    if (terms_see(reader, 0, "{") && terms_lexeme(reader, 0)->opens)
        return braces(reader);
    const Region *inside = &reader->scopes->regions.items[terms_lexeme(reader, 1)->region];
    if (terms_see(reader, 0, "(") && inside->first == first) { /* `(x for x in xs)` */
        terms_pass(reader);
        return terms_built_in(reader->arena, "Iterator",
                              terms_at(reader->arena, TERM_VALUE_AT, first + 1));
    }
    uint32_t name = first + (terms_see(reader, 0, "typing t") && terms_see(reader, 1, ".") ? 2 : 0);
    if (!scopes_is(reader->scopes, name, "super cast") || terms_see(reader, -1, ".") ||
        !scopes_is(reader->scopes, name + 1, "("))
        return NULL;
    reader->at = name + 1;
    terms_pass(reader);
    return scopes_is(reader->scopes, name, "super")
               ? terms_at(reader->arena, TERM_SUPER, name)
               : terms_at(reader->arena, TERM_TYPE_AT, name + 2);
}

#define LISTS "list List Sequence MutableSequence deque Deque"
#define SETS "set Set frozenset FrozenSet AbstractSet MutableSet"
#define ITERATORS \
    "Iterable Iterator Generator Collection AsyncIterable AsyncIterator AsyncGenerator Reversible"
#define MAPS "dict Dict Mapping MutableMapping defaultdict DefaultDict OrderedDict ChainMap"
#define STRINGS "str String bytes"

static const Yield library[] = {
    {"Optional Final ClassVar Annotated Required NotRequired InitVar", "=", "$0", NULL},
    {LISTS " " SETS " " ITERATORS " " MAPS, "for", "$0", NULL},
    {LISTS " " SETS, "[] pop popleft", "$0", NULL},
    {LISTS " " SETS " " MAPS, "copy union difference intersection", "$s", NULL},
    {LISTS, "sort", "?", "fn<$0,?>"},
    {MAPS, "[] get pop setdefault", "$1", NULL},
    {MAPS, "keys", "Iterator<$0>", NULL},
    {MAPS, "values", "Iterator<$1>", NULL},
    {MAPS, "items", "Iterator<tuple<$0,$1>>", NULL},
    {"Queue", "get get_nowait", "$0", NULL},
    {"Awaitable Future Task", "await result", "$0", NULL},
    {"Coroutine", "await", "$2", NULL},
    {"ContextManager AbstractContextManager AsyncContextManager " ITERATORS, "with", "$0", NULL},
    {STRINGS,
     "for [] join format strip lstrip rstrip lower upper replace title encode decode expandtabs",
     "str", NULL},
    {STRINGS, "split rsplit splitlines partition rpartition", "list<str>", NULL},
    {"-", "list sorted reversed tuple", "list<$a.for>", "fn<$a.for,?>"},
    {"-", "set frozenset", "set<$a.for>", NULL},
    {"-", "iter", "Iterator<$a.for>", NULL},
    {"-", "filter", "Iterator<$b.for>", "fn<$b.for,?>"},
    {"-", "map", "Iterator<?>", "fn<$b.for,?>"},
    {"-", "next min max", "$a.for", "fn<$a.for,?>"},
    {"-", "enumerate", "Iterator<tuple<int,$a.for>>", NULL},
    {"-", "zip", "Iterator<tuple<$a.for,$b.for>>", NULL},
    {"-", "dict", "dict<?,?>", NULL},
    {"-", "str repr chr", "str", NULL},
    {"-", "len int", "int", NULL},
    {"-", "open", "IO", NULL},
    {"IO", "with", "$s", NULL},
    {"copy", "copy deepcopy", "$a", NULL},
    {"dataclasses", "replace", "$a", NULL},
    {"collections", "defaultdict", "dict<?,$c>", NULL},
    {"collections", "deque", "deque<$a.for>", NULL},
    {"re", "compile match search fullmatch", "Pattern", NULL},
    {"Pattern", "match search fullmatch", "Match", NULL},
    {"*", "__new__", "$c", NULL},
    {"+", "for", "$s.__iter__().__next__()|$s.__iter__().for|$s.__aiter__().for", NULL},
    {ITERATORS, "__next__", "$0", NULL},
    {"+", "[]", "$s.__getitem__()", NULL},
    {"+", "with", "$s.__enter__()|$s.__aenter__()", NULL},
    {"+", "()", "$s.__call__", NULL},
    {0},
};

const Typing typing_python = {
    .type = type_form,
    .operand = operand_form,
    .array = "list",
    .arguments = "[",
    .prelude = "BaseException Exception abs all any callable chr classmethod dir enumerate filter "
               "format getattr hasattr hash id input isinstance issubclass iter len map max min "
               "next open ord print property range repr reversed round setattr sorted "
               "staticmethod sum super type vars zip",
    .anything = "Any object type Type Callable TypeAlias",
    .spellings = "boolean=bool double=float String=str null=None",
    .library = library,
};
