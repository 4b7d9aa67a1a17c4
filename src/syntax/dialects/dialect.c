#include "syntax/dialects/dialect.h"

uint32_t dialect_next(Reader *reader, uint32_t at)
{
    if (at >= reader->end || !dialect_spend(reader))
        return reader->end;
    return lexeme_at(reader, at)->opens ? partner(reader, at) + 1 : at + 1;
}

uint32_t dialect_skip(Reader *reader, uint32_t at, const char *words)
{
    return is(reader, at, words) ? dialect_next(reader, at) : at;
}

uint32_t dialect_find(Reader *reader, uint32_t at, const char *words)
{
    while (goes_on(reader, at) && !is(reader, at, words))
        at = dialect_next(reader, at);
    return at;
}

static bool begins_statement(const Reader *reader, uint32_t at)
{
    /* In Go, so does a line that begins with `*p` or `<-c`. */
    bool may_begin = is_word(reader, at) || !(reader->scopes->dialect->flags & DIALECT_DYNAMIC);
    return lexeme_at(reader, at)->starts_line && may_begin &&
           (ends_operand(reader, at - 1) ||
            is(reader, at - 1, "return break continue void undefined"));
}

uint32_t dialect_find_in_statement(Reader *reader, uint32_t at, const char *words)
{
    while (goes_on(reader, at) && !is(reader, at, words) && !begins_statement(reader, at))
        at = dialect_next(reader, at);
    return at;
}

uint32_t dialect_type_name(Reader *reader, uint32_t at)
{
    while (is(reader, at, "& && * ' mut dyn impl const readonly"))
        at = dialect_next(reader, is(reader, at, "'") ? at + 1 : at);
    while (is_word(reader, at) && is(reader, at + 1, ". ::") && is_word(reader, at + 2))
        at = dialect_next(reader, at + 1);
    if (!is_name(reader, at) && !is(reader, at, "Self this"))
        return 0;
    uint32_t after = dialect_skip(reader, at + 1, "<");
    return is(reader, after, "[") && is(reader, after + 1, "]") ? 0 : at;
}

const Term *dialect_closure_parameter(Reader *reader, uint32_t first, uint32_t number)
{
    Arena *arena = term_arena(reader);
    return terms_part(arena, TERM_PARAMETER, terms_at(arena, TERM_EXPECTED_AT, first), number);
}

void dialect_expect(Reader *reader, uint32_t at, const Term *term)
{
    term = term ? term : terms_at(term_arena(reader), TERM_UNKNOWN, at);
    map_put(&reader->scopes->expectations, at, (void *)term);
}

const Term *dialect_either(Reader *reader, const Term *one, const Term *other)
{
    Arena *arena = term_arena(reader);
    TermList list = {0};
    terms_append(arena, &list, other);
    if (!one)
        return list.first;
    if (one->kind == TERM_EITHER)
        list.last->next = one->list;
    else
        terms_append(arena, &list, one);
    return terms_new(arena, (Term){.kind = TERM_EITHER, .list = list.first});
}

void dialect_declare_result(Reader *reader, const Term *type)
{
    open_region(reader)->result = type;
    open_region(reader)->declares_result = true;
}

void dialect_return(Reader *reader, const Term *value)
{
    Region *function = &reader->scopes->regions.items[open_region(reader)->owner];
    if (function->kind == REGION_FUNCTION && !function->declares_result)
        function->result = dialect_either(reader, function->result, value);
}

void dialect_narrow(Reader *reader, Narrowing narrowing)
{
    vec_push(&reader->scopes->narrowings, narrowing);
}

static uint64_t bound_key(const Reader *reader, uint32_t region, uint32_t at)
{
    return str_hash(scopes_text(reader->scopes, at), region);
}

uint32_t dialect_bound(const Reader *reader, uint32_t region, uint32_t at)
{
    const Lexeme *lexeme = map_get(&reader->bound, bound_key(reader, region, at));
    return lexeme ? (uint32_t)(lexeme - reader->scopes->lexemes.items) : 0;
}

void dialect_note_bound(Reader *reader, uint32_t region, uint32_t at)
{
    map_put(&reader->bound, bound_key(reader, region, at), lexeme_at(reader, at));
}

static Kind kind_in(const Region *region, Kind kind)
{
    if (region->kind == REGION_TYPE)
        return kind == KIND_FUNCTION ? KIND_METHOD : kind == KIND_VARIABLE ? KIND_MEMBER : kind;
    return kind == KIND_VARIABLE && region->is_local ? KIND_LOCAL : kind;
}

NameBinding *dialect_bind_in(Reader *reader, uint32_t region, uint32_t at, Kind kind)
{
    Scopes *scopes = reader->scopes;
    Lexeme *lexeme = lexeme_at(reader, at);
    if (lexeme->kind == SPAN_PUNCTUATION || lexeme->binding || lexeme->use == USE_NOTHING)
        return &scopes->bindings.items[0];
    const Region *home = &scopes->regions.items[region];
    lexeme->binding = (uint32_t)scopes->bindings.len;
    if (lexeme->kind == SPAN_KEYWORD)
        lexeme->kind = SPAN_NAME;
    if (!dialect_bound(reader, region, at))
        dialect_note_bound(reader, region, at);
    vec_push(&scopes->bindings,
             (NameBinding){.name = scopes_text(scopes, at),
                           .lexeme = at,
                           .region = region,
                           .from = home->first,
                           .first = lexeme->binding,
                           .kind = kind_in(home, kind),
                           .flags = home->kind == REGION_TYPE ? BINDING_HIDDEN : 0});
    return &vec_last(&scopes->bindings);
}

NameBinding *dialect_bind(Reader *reader, uint32_t at, Kind kind)
{
    return dialect_bind_in(reader, reader->region, at, kind);
}

NameBinding *dialect_define(Reader *reader, uint32_t region, uint32_t at, Kind kind)
{
    uint32_t earlier = lexeme_at(reader, dialect_bound(reader, region, at))->binding;
    NameBinding *binding = dialect_bind_in(reader, region, at, kind);
    const NameBinding *twin = &reader->scopes->bindings.items[earlier];
    if (earlier && !(twin->flags & BINDING_IMPORT))
        binding->first = twin->first;
    return binding;
}

NameBinding *dialect_bind_shorthand(Reader *reader, uint32_t at)
{
    Lexeme *lexeme = lexeme_at(reader, at);
    NameBinding *binding = dialect_bind(reader, at, KIND_VARIABLE);
    binding->flags |= BINDING_UNLISTED;
    lexeme->binding = 0;
    lexeme->is_shorthand = true;
    return binding;
}

NameBinding *dialect_import(Reader *reader, uint32_t at, uint32_t target)
{
    NameBinding *binding = dialect_bind(reader, at, KIND_OTHER);
    binding->label = "import";
    binding->flags = BINDING_IMPORT;
    binding->target = target;
    reader->scopes->is_module = true;
    return binding;
}

NameBinding *dialect_assign(Reader *reader, uint32_t region, uint32_t at)
{
    if (!dialect_bound(reader, region, at))
        return dialect_bind_in(reader, region, at, KIND_VARIABLE);
    lexeme_at(reader, at)->is_written = true;
    return binding_at(reader, 0);
}

void dialect_bind_generics(Reader *reader, uint32_t opener)
{
    if (!is(reader, opener, "< [") || !lexeme_at(reader, opener)->opens)
        return;
    uint32_t first = (uint32_t)reader->scopes->bindings.len;
    for (uint32_t at = opener + 1; goes_on(reader, at); at = dialect_next(reader, at)) {
        if (!is_name(reader, at) || !is(reader, at - 1, "< [ , const"))
            continue;
        NameBinding *binding = dialect_bind(reader, at, KIND_ARGUMENT);
        binding->flags = BINDING_GENERIC;
        if (!is(reader, at + 1, ", > ]"))
            binding->term = type_at(reader, dialect_skip(reader, at + 1, ": = extends"));
    }
    open_region(reader)->generics = first;
    open_region(reader)->generic_count = (uint32_t)reader->scopes->bindings.len - first;
}

Region *dialect_open(Reader *reader, RegionKind kind, uint32_t name, uint32_t first, uint32_t last)
{
    Scopes *scopes = reader->scopes;
    const Region *parent = open_region(reader);
    uint32_t index = (uint32_t)scopes->regions.len;
    uint32_t binding = lexeme_at(reader, name)->binding;
    Region region = {.first = first,
                     .inside = first,
                     .last = last < parent->last ? last : parent->last,
                     .parent = reader->region,
                     .owner = kind == REGION_BLOCK ? parent->owner : index,
                     .function = kind == REGION_FUNCTION && binding ? index : parent->function,
                     .binding = binding,
                     .kind = kind,
                     .is_local = parent->is_local || kind == REGION_FUNCTION};
    scopes->bindings.items[binding].body = index;
    vec_push(&scopes->regions, region);
    reader->region = index;
    return open_region(reader);
}

Region *dialect_open_braced(Reader *reader, RegionKind kind, uint32_t name, uint32_t first,
                            uint32_t body)
{
    bool has_body = lexeme_at(reader, body)->opens;
    if (!has_body && kind == REGION_FUNCTION)
        binding_at(reader, name)->flags |= BINDING_DECLARATION;
    Region *region =
        dialect_open(reader, kind, name, first, has_body ? partner(reader, body) : body - 1);
    region->inside = body;
    return region;
}

void dialect_add_base(Reader *reader, uint32_t name)
{
    if (name)
        vec_push(&reader->scopes->bases, (Base){reader->region, name});
}

void dialect_add_wildcard(Reader *reader, uint32_t name)
{
    if (name)
        vec_push(&reader->scopes->wildcards, (Base){reader->region, name});
}

void dialect_add_listed_bases(Reader *reader, uint32_t at, uint32_t end)
{
    at = dialect_find(reader, at, "extends implements {");
    for (; at < end && !is(reader, at, "permits"); at = dialect_next(reader, at)) {
        if (is(reader, at, "extends implements ,"))
            dialect_add_base(reader, dialect_type_name(reader, at + 1));
    }
}
