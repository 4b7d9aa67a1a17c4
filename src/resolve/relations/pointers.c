#include "resolve/relations/pointers.h"

#include "resolve/api/entities.h"
#include "resolve/api/resolve.h"
#include "resolve/c/entity.h"
#include "resolve/c/expression.h"
#include "resolve/c/meaning.h"
#include "resolve/c/owners.h"
#include "resolve/macros/expansions.h"
#include "resolve/relations/flow.h"
#include "resolve/relations/scan.h"
#include "syntax/c_lexer/usage.h"

static void add_stored(Viewpoint *view, Spot first, Matches *out);

void pointers_add_named(Viewpoint *view, Spot spot, Matches found, Matches *out)
{
    if (found.len == 0)
        return;
    const Decl *decl = found.items[0].decl;
    if (kind_is_function(decl->kind)) {
        scratch_push(view, out, found.items[0]);
    } else if (decl->kind == KIND_MACRO && !decl->parameters && limits_enter(view)) {
        Decl *block = expansions_substitute(view, spot, decl);
        add_stored(view, (Spot){block, block->extent.first}, out);
        limits_leave(view);
    }
}

/* A name is stored if only casts, choices and macros stand between it and the `=`. */
static void add_stored(Viewpoint *view, Spot first, Matches *out)
{
    bool is_in_parentheses = first.token[-1].type == TOKEN_OPEN_PAREN;
    for (const Token *at = first.token; at->type != TOKEN_SEMICOLON && !token_ends_group(at);
         at = token_next(at)) {
        if (at->type == TOKEN_COMMA && !is_in_parentheses)
            break;
        if (at->type == TOKEN_NAME && !usage_call(at) && !usage_is_tested(at)) {
            Spot name = {first.scope, at};
            pointers_add_named(view, name, meaning_of(view, name), out);
        } else if (at->type == TOKEN_OPEN_PAREN && !flow_opens_call(view, first.scope, at) &&
                   limits_enter(view)) {
            add_stored(view, (Spot){first.scope, at + 1}, out);
            limits_leave(view);
        }
    }
}

Spot pointers_value(const Site *write)
{
    Spot spot = meaning_spot_of(write);
    Usage usage = spot.token ? usage_of(spot.token) : (Usage){0};
    spot.token = usage.sign                                   ? usage.sign + 1
                 : spot.token && meaning_is_initialised(spot) ? spot.token + 2
                 : usage.call                                 ? usage.call + 1
                                                              : NULL;
    return spot;
}

Entities resolve_stored(Resolver *resolver, const Site *write)
{
    Viewpoint *view = viewpoint_begin(resolver, file_of_source(write->source));
    Spot value = pointers_value(write);
    Matches found = {0};
    if (value.token)
        add_stored(view, value, &found);
    return entities_related(view, found, (Matches){0});
}

Entities resolve_stored_in(Resolver *resolver, const Site *use)
{
    Viewpoint *view = viewpoint_begin(resolver, file_of_source(use->source));
    Spot spot = meaning_spot_of(use);
    return spot.token ? flow_ends(view, spot) : (Entities){0};
}

bool resolve_is_callable(Resolver *resolver, const Entity *entity)
{
    Decl *decl = entities_decl(entity);
    if (!decl)
        return false;
    Viewpoint *view = entities_begin_at(resolver, entity);
    return type_of_decl(view, decl, NULL).is_callable;
}

typedef struct {
    EntityKey field;
    Matches found;
} Tables;

/* `Type name = { first`, with no designator. */
static bool may_begin_table(Str text, size_t start, size_t end)
{
    (void)start;
    size_t brace = end;
    while (brace < text.len && !str_is_one_of(text.ptr[brace], "{;)"))
        brace++;
    Str rest = str_trim(str_from(text, brace + 1));
    return rest.len && text.ptr[brace] == '{' && rest.ptr[0] != '.' &&
           str_ends_with(str_trim(str_slice(text, end, brace)), STR("="));
}

/* An item may be a macro that brings the braces of a whole row, with designators or without. */
static void search_items(Viewpoint *view, Tables *tables, Decl *block, TokenRange tokens)
{
    bool is_expanded = file_is_expanded(block);
    for (const Token *at = tokens.first + 1; at < tokens.end; at++) {
        if (at[-1].type != TOKEN_OPEN_BRACE && at[-1].type != TOKEN_COMMA)
            continue;
        limits_renew(view);
        Spot item = {block, at};
        Decl *field = expression_field(view, item);
        if (is_expanded && at->type == TOKEN_DOT && at[1].type == TOKEN_NAME &&
            at[2].type == TOKEN_ASSIGN) {
            Matches named = meaning_of(view, (Spot){block, at + 1});
            field = matches_are_settled(named) ? named.items[0].decl : NULL;
            item.token += 3;
        }
        if (field && entity_key(view, field) == tables->field) {
            add_stored(view, item, &tables->found);
        } else if (!is_expanded && at->type == TOKEN_NAME && at[1].type == TOKEN_OPEN_PAREN &&
                   !flow_opens_call(view, block, at + 1)) {
            Decl *row = expansions_statements(view, item);
            search_items(view, tables, row, row->extent);
        }
    }
}

static void search_table(void *context, Viewpoint *view, Spot type)
{
    Tables *tables = context;
    Decl *variable = type.scope;
    if (!variable->value.first || variable->value.first->type != TOKEN_OPEN_BRACE ||
        kind_is_tag(variable->kind))
        return;
    Decl *block = variable->value.first->flags & TOKEN_FOLDED
                      ? unit_block(variable, variable->value.first)
                      : variable;
    search_items(view, tables, block, block == variable ? variable->value : block->extent);
}

Entities pointers_by_position(Viewpoint *view, Decl *field)
{
    Decl *record = owners_class(view, field);
    if (!record || !type_of_decl(view, field, NULL).is_callable)
        return (Entities){0};
    Tables tables = {entity_key(view, field), {0}};
    if (record->name.len)
        scan_name(view, record->name, may_begin_table, search_table, &tables);
    vec_each (Decl *, each, &file_of(record)->unit->named) {
        limits_renew(view);
        if ((*each)->kind == KIND_TYPEDEF && !str_equal((*each)->name, record->name) &&
            type_of_decl(view, *each, NULL).decl == record)
            scan_name(view, (*each)->name, may_begin_table, search_table, &tables);
    }
    return entities_all(view, tables.found);
}
