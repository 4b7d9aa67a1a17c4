#include "resolve/stored.h"

#include "resolve/answer.h"
#include "resolve/entity.h"
#include "resolve/expression.h"
#include "resolve/flow.h"
#include "resolve/macros.h"
#include "resolve/made.h"
#include "resolve/meaning.h"
#include "resolve/scan.h"
#include "resolve/scopes.h"
#include "syntax/c_lexer/usage.h"

static void add_stored(Resolver *resolver, Spot first, Matches *out);

void stored_add_named(Resolver *resolver, Spot spot, Matches found, Matches *out)
{
    if (found.len == 0)
        return;
    const Decl *decl = found.items[0].decl;
    if (kind_is_function(decl->kind)) {
        scratch_push(resolver, out, found.items[0]);
    } else if (decl->kind == KIND_MACRO && !decl->parameters && resolver_enter(resolver)) {
        Decl *block = macros_substitute(resolver, spot, decl);
        add_stored(resolver, (Spot){block, block->extent.first}, out);
        resolver_leave(resolver);
    }
}

/* A name is stored if only casts, choices and macros stand between it and the `=`. */
static void add_stored(Resolver *resolver, Spot first, Matches *out)
{
    bool is_in_parentheses = first.token[-1].type == TOKEN_OPEN_PAREN;
    for (const Token *at = first.token; at->type != TOKEN_SEMICOLON && !token_ends_group(at);
         at = token_next(at)) {
        if (at->type == TOKEN_COMMA && !is_in_parentheses)
            break;
        if (at->type == TOKEN_NAME && !usage_call(at) && !usage_is_tested(at)) {
            Spot name = {first.scope, at};
            stored_add_named(resolver, name, meaning_of(resolver, name), out);
        } else if (at->type == TOKEN_OPEN_PAREN && !flow_opens_call(resolver, first.scope, at) &&
                   resolver_enter(resolver)) {
            add_stored(resolver, (Spot){first.scope, at + 1}, out);
            resolver_leave(resolver);
        }
    }
}

Spot stored_value(Resolver *resolver, const Site *write)
{
    Spot spot = meaning_begin_at(resolver, write);
    Usage usage = spot.token ? usage_of(spot.token) : (Usage){0};
    spot.token = usage.sign                                   ? usage.sign + 1
                 : spot.token && meaning_is_initialised(spot) ? spot.token + 2
                 : usage.call                                 ? usage.call + 1
                                                              : NULL;
    return spot;
}

Entities resolve_stored(Resolver *resolver, const Site *write)
{
    Spot value = stored_value(resolver, write);
    Matches found = {0};
    if (value.token)
        add_stored(resolver, value, &found);
    return answer_related(resolver, found, (Matches){0}, file_of_source(write->source));
}

Entities resolve_stored_in(Resolver *resolver, const Site *use)
{
    Spot spot = meaning_begin_at(resolver, use);
    return spot.token ? flow_ends(resolver, spot) : (Entities){0};
}

bool resolve_is_callable(Resolver *resolver, const Entity *entity)
{
    Decl *decl = answer_decl(entity);
    if (!decl)
        return false;
    resolver_begin(resolver, file_of(decl));
    return type_of_decl(resolver, decl, NULL).is_callable;
}

typedef struct {
    Resolver *resolver;
    EntityKey field;
    Matches found;
} Tables;

/* `Type name = { first`, with no designator. */
static bool may_begin_table(Str text, size_t start, size_t end)
{
    enum { MOST_BYTES = 200 };
    (void)start;
    Str rest = str_slice(text, end, end + MOST_BYTES);
    Str head = str_take(&rest, '{');
    rest = str_trim(rest);
    for (size_t i = 0; i < head.len; i++)
        if (head.ptr[i] == ';' || head.ptr[i] == ')')
            return false;
    return rest.len && rest.ptr[0] != '.' && str_ends_with(str_trim(head), STR("="));
}

/* An item may be a macro that brings the braces of a whole row, with designators or without. */
static void search_items(Tables *tables, Decl *block, TokenRange tokens)
{
    Resolver *resolver = tables->resolver;
    bool is_expanded = made_by_macro(block);
    for (const Token *at = tokens.first + 1; at < tokens.end; at++) {
        if (at[-1].type != TOKEN_OPEN_BRACE && at[-1].type != TOKEN_COMMA)
            continue;
        resolver_begin(resolver, file_of(block));
        Spot item = {block, at};
        Decl *field = expression_field(resolver, item);
        if (is_expanded && at->type == TOKEN_DOT && at[1].type == TOKEN_NAME &&
            at[2].type == TOKEN_ASSIGN) {
            Matches named = meaning_of(resolver, (Spot){block, at + 1});
            field = matches_are_settled(named) ? named.items[0].decl : NULL;
            item.token += 3;
        }
        if (field && entity_key(resolver, field) == tables->field) {
            add_stored(resolver, item, &tables->found);
        } else if (!is_expanded && at->type == TOKEN_NAME && at[1].type == TOKEN_OPEN_PAREN &&
                   !flow_opens_call(resolver, block, at + 1)) {
            Decl *row = made_statements(resolver, item);
            search_items(tables, row, row->extent);
        }
    }
}

static void search_table(void *context, Spot type)
{
    Tables *tables = context;
    Decl *variable = type.scope;
    if (!variable->value.first || variable->value.first->type != TOKEN_OPEN_BRACE ||
        kind_is_tag(variable->kind))
        return;
    Decl *block = variable->value.first->flags & TOKEN_FOLDED
                      ? unit_block(variable, variable->value.first)
                      : variable;
    search_items(tables, block, block == variable ? variable->value : block->extent);
}

Entities stored_by_position(Resolver *resolver, Decl *field)
{
    resolver_begin(resolver, file_of(field));
    Decl *record = scopes_class(resolver, field);
    if (!record || !type_of_decl(resolver, field, NULL).is_callable)
        return (Entities){0};
    Tables tables = {resolver, entity_key(resolver, field), {0}};
    if (record->name.len)
        scan_name(resolver, record->name, may_begin_table, search_table, &tables);
    vec_each (Decl *, each, &file_of(record)->unit->named) {
        resolver_begin(resolver, file_of(record));
        if ((*each)->kind == KIND_TYPEDEF && !str_equal((*each)->name, record->name) &&
            type_of_decl(resolver, *each, NULL).decl == record)
            scan_name(resolver, (*each)->name, may_begin_table, search_table, &tables);
    }
    return answer_all(resolver, tables.found);
}
