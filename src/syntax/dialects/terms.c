/* Lists of terms, and the grammar of types that the dialects share. */
#include "syntax/dialects/terms.h"

void terms_append(Arena *arena, TermList *list, const Term *term)
{
    Term *copy = arena_new(arena, Term, 1);
    if (term)
        *copy = *term;
    copy->next = NULL;
    if (list->last)
        list->last->next = copy;
    else
        list->first = copy;
    list->last = copy;
}

const Term *terms_pair(Arena *arena, const Term *first, const Term *second)
{
    TermList list = {0};
    terms_append(arena, &list, first);
    terms_append(arena, &list, second);
    return list.first;
}

const Term *terms_function(Arena *arena, const Term *parameters, const Term *result)
{
    TermList list = {0};
    for (; parameters; parameters = parameters->next)
        terms_append(arena, &list, parameters);
    terms_append(arena, &list, result);
    return terms_built_in(arena, TYPE_FUNCTION, list.first);
}

uint32_t terms_closure_at(const Scopes *scopes, uint32_t at)
{
    const Lexeme *lexeme = scopes_lexeme(scopes, at);
    uint32_t inside = lexeme->opens && scopes_is(scopes, at, "<") ? lexeme->link + 2 : at + 1;
    uint32_t region = scopes_lexeme(scopes, inside)->region;
    const Region *found = &scopes->regions.items[region];
    return found->kind == REGION_FUNCTION && found->first == at ? region : 0;
}

uint32_t terms_item_end(const Scopes *scopes, uint32_t at)
{
    for (; at < scopes->lexemes.len; at++) {
        const Lexeme *lexeme = scopes_lexeme(scopes, at);
        if (lexeme->closes || scopes_is(scopes, at, ","))
            break;
        /* The comma in `|a, b| a` ends no item. */
        uint32_t closure = scopes_is(scopes, at, "| lambda") ? terms_closure_at(scopes, at) : 0;
        if (closure && scopes->regions.items[closure].last > at)
            at = scopes->regions.items[closure].last;
        else if (lexeme->opens)
            at = lexeme->link;
    }
    return at;
}

const Term *terms_items(TermReader *reader, TermForm *read)
{
    TermList list = {0};
    uint32_t closer = terms_lexeme(reader, 0)->opens ? terms_lexeme(reader, 0)->link : 0;
    uint32_t at = reader->at + 1;
    for (unsigned count = 0; at < closer && count < TERMS_ITEMS_MAX; count++) {
        TermReader item = terms_from(reader, at);
        const Term *term = item.depth < TERMS_DEPTH_MAX ? read(&item) : NULL;
        if (term)
            terms_append(reader->arena, &list, term);
        at = terms_item_end(reader->scopes, at) + 1;
    }
    terms_pass(reader);
    return list.first;
}

/* A lifetime is no argument, and in `Item = T` the type alone counts. */
static const Term *type_argument(TermReader *reader)
{
    if (terms_see(reader, 0, "'"))
        return NULL;
    reader->at += terms_see(reader, 1, "=") ? 2 : 0;
    return terms_type(reader);
}

const Term *terms_type_arguments(TermReader *reader)
{
    const Lexeme *bracket = terms_lexeme(reader, 0);
    bool has_some = bracket->opens && !bracket->starts_line &&
                    terms_see(reader, 0, reader->scopes->dialect->typing->arguments);
    return has_some ? terms_items(reader, type_argument) : NULL;
}

/* named: word {("." | "::") word} [arguments] */
static const Term *named_type(TermReader *reader)
{
    while (lexeme_is_word(terms_lexeme(reader, 0)) && terms_see(reader, 1, ". ::") &&
           lexeme_is_word(terms_lexeme(reader, 2)))
        reader->at += 2;
    Term term = {.kind = TERM_NAMED, .at = reader->at};
    if (terms_take(reader, "Self this"))
        return terms_at(reader->arena, TERM_OWN_TYPE, term.at);
    if (terms_take(reader, "None null undefined void"))
        return terms_built_in(reader->arena, TYPE_NULL, NULL);
    if (terms_lexeme(reader, 0)->kind != SPAN_NAME)
        return terms_at(reader->arena, TERM_UNKNOWN, term.at);
    reader->at++;
    term.list = terms_type_arguments(reader);
    return terms_new(reader->arena, term);
}

/* single: (the dialect's form | named) {"[" [index] "]"} */
const Term *terms_single_type(TermReader *reader)
{
    const Typing *typing = reader->scopes->dialect->typing;
    if (reader->depth >= TERMS_DEPTH_MAX)
        return terms_at(reader->arena, TERM_UNKNOWN, reader->at);
    reader->depth++;
    const Term *type = typing->type ? typing->type(reader) : NULL;
    type = type ? type : named_type(reader);
    reader->depth--;
    while (terms_see(reader, 0, "[") && !terms_lexeme(reader, 0)->starts_line &&
           !str_list_has(typing->arguments, STR("["))) {
        type = terms_see(reader, 1, "]")
                   ? terms_built_in(reader->arena, typing->array, type)
                   : terms_new(reader->arena, (Term){TERM_INDEX, reader->at, 1, .of = type});
        terms_pass(reader);
    }
    return type;
}

static const Term *joined(TermReader *reader, TermKind kind, const char *joiner, TermForm *read)
{
    const Term *first = read(reader);
    if (!terms_see(reader, 0, joiner))
        return first;
    TermList list = {0};
    terms_append(reader->arena, &list, first);
    while (terms_take(reader, joiner))
        terms_append(reader->arena, &list, read(reader));
    return terms_new(reader->arena, (Term){.kind = kind, .list = list.first});
}

/* all: single {joiner single} */
static const Term *all_types(TermReader *reader)
{
    return joined(reader, TERM_ALL, reader->scopes->dialect->typing->joiner, terms_single_type);
}

/* type: ["|"] all {"|" all} ["extends" type "?" type ":" type] */
const Term *terms_type(TermReader *reader)
{
    const char *bar = reader->scopes->dialect->flags & DIALECT_DYNAMIC ? "|" : NULL;
    terms_take(reader, bar);
    const Term *type = joined(reader, TERM_EITHER, bar, all_types);
    if (!bar || reader->depth >= TERMS_DEPTH_MAX || !terms_take(reader, "extends"))
        return type;
    reader->depth++;
    joined(reader, TERM_EITHER, bar, all_types);
    type = terms_take(reader, "?") ? terms_type(reader) : NULL;
    type = terms_pair(reader->arena, type, terms_take(reader, ":") ? terms_type(reader) : NULL);
    reader->depth--;
    return terms_new(reader->arena, (Term){.kind = TERM_EITHER, .list = type});
}
