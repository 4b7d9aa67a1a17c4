/* Setters: the functions and macros that store what is passed to them, by themselves or through
 * another setter. They are found from the pointer outward, and each call is then checked by
 * following its values inward. */
#include "resolve/api/entities.h"
#include "resolve/api/resolve.h"
#include "resolve/c/meaning.h"
#include "resolve/c/owners.h"
#include "resolve/macros/expansions.h"
#include "resolve/relations/flow.h"
#include "resolve/relations/pointers.h"
#include "syntax/c_lexer/usage.h"
#include "syntax/c_parser/macro.h"

typedef struct {
    Viewpoint *view;
    const Map *pointers;
    Matches sure;
    Matches possible;
    Matches setters;
} Handing;

/* The macro in whose body the tokens stand, if one of its parameters is among them. */
static Decl *macro_supplying(Decl *scope, TokenRange tokens)
{
    while (scope && scope->kind != KIND_MACRO)
        scope = scope->parent;
    for (const Token *at = tokens.first; scope && at < tokens.end; at++)
        if (macro_parameter_index(scope, at) >= 0)
            return scope;
    return NULL;
}

static bool is_callable_argument(Viewpoint *view, Matches found)
{
    return found.len && found.items[0].decl->kind == KIND_ARGUMENT &&
           type_of_decl(view, found.items[0].decl, NULL).is_callable;
}

/* Where the value goes if it reaches a sought pointer, or NULL. */
static Matches *list_for(Handing *handing, Spot value)
{
    Entities ends = flow_ends(handing->view, value);
    for (size_t i = 0; i < ends.len; i++) {
        const bool *surely_sought = map_get(handing->pointers, ends.items[i].key);
        if (surely_sought)
            return *surely_sought && ends.items[i].sure ? &handing->sure : &handing->possible;
    }
    return NULL;
}

static void try_value(Handing *handing, Spot value)
{
    Viewpoint *view = handing->view;
    Matches found = meaning_of(view, value);
    Matches functions = {0};
    pointers_add_named(view, value, found, &functions);
    Matches *list =
        functions.len || is_callable_argument(view, found) ? list_for(handing, value) : NULL;
    Decl *setter = list && !functions.len ? owners_function(view, value) : NULL;
    if (setter)
        scratch_push(view, &handing->setters, (Match){.decl = setter});
    else if (list)
        matches_append(view, list, functions, 0);
}

/* Macros are expanded first, since they may paste the name of the function together. */
static void try_values(Handing *handing, Decl *scope, TokenRange tokens)
{
    Viewpoint *view = handing->view;
    for (const Token *at = tokens.first; at < tokens.end && limits_spend(view, 1); at++) {
        if (at->type != TOKEN_NAME || token_is_access(at - 1))
            continue;
        Spot spot = unit_descend(scope, at);
        if (!usage_call(at)) {
            try_value(handing, spot);
        } else if (at[1].type == TOKEN_OPEN_PAREN && !flow_opens_call(view, spot.scope, at + 1) &&
                   limits_enter(view)) {
            Decl *block = expansions_statements(view, spot);
            try_values(handing, block, block->extent);
            limits_leave(view);
            at = token_partner(at + 1);
        }
    }
}

static Handed hand_over(Viewpoint *view, Spot first, const Token *end, const Map *pointers)
{
    TokenRange tokens = {first.token, end};
    Handing handing = {.view = view, .pointers = pointers};
    Decl *macro = macro_supplying(first.scope, tokens);
    if (macro)
        scratch_push(view, &handing.setters, (Match){.decl = macro});
    else
        try_values(&handing, first.scope, tokens);
    return (Handed){entities_related(view, handing.sure, handing.possible),
                    entities_all(view, handing.setters)};
}

Entities resolve_setters_of_write(Resolver *resolver, const Site *write, const Map *pointers)
{
    Viewpoint *view = viewpoint_begin(resolver, file_of_source(write->source));
    Spot value = pointers_value(write);
    if (!value.token)
        return (Entities){0};
    const Token *end = value.token;
    while (!token_ends_statement(end) && end->type != TOKEN_COMMA)
        end = token_next(end);
    return hand_over(view, value, end, pointers).setters;
}

Handed resolve_handed(Resolver *resolver, const Site *call, const Map *pointers)
{
    Viewpoint *view = viewpoint_begin(resolver, file_of_source(call->source));
    Spot name = meaning_spot_of(call);
    if (!name.token || name.token[1].type != TOKEN_OPEN_PAREN)
        return (Handed){0};
    return hand_over(view, name, token_next(name.token + 1), pointers);
}
