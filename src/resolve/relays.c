/* Relays: the functions and macros that store what is passed to them, by themselves or through
 * another relay. They are found from the pointer outward, and each call is then checked by
 * following its values inward. */
#include "resolve/answer.h"
#include "resolve/flow.h"
#include "resolve/macros.h"
#include "resolve/made.h"
#include "resolve/meaning.h"
#include "resolve/scopes.h"
#include "resolve/stored.h"
#include "syntax/c_lexer/usage.h"
#include "syntax/c_parser/macro.h"

enum { MOST_NAMES = 4096 };

typedef struct {
    Resolver *resolver;
    const Map *pointers;
    Matches sure;
    Matches possible;
    Matches relays;
    size_t names; /* those tried */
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

static bool is_callable_argument(Resolver *resolver, Matches found)
{
    return found.len && found.items[0].decl->kind == KIND_ARGUMENT &&
           type_of_decl(resolver, found.items[0].decl, NULL).is_callable;
}

/* Where the value goes if it reaches a sought pointer, or NULL. */
static Matches *list_for(Handing *handing, Spot value)
{
    Entities ends = flow_ends(handing->resolver, value);
    for (size_t i = 0; i < ends.len; i++) {
        const bool *surely_sought = map_get(handing->pointers, ends.items[i].key);
        if (surely_sought)
            return *surely_sought && ends.items[i].sure ? &handing->sure : &handing->possible;
    }
    return NULL;
}

static void try_value(Handing *handing, Spot value)
{
    Resolver *resolver = handing->resolver;
    Matches found = meaning_of(resolver, value);
    Matches functions = {0};
    stored_add_named(resolver, value, found, &functions);
    Matches *list =
        functions.len || is_callable_argument(resolver, found) ? list_for(handing, value) : NULL;
    Decl *relay = list && !functions.len ? scopes_function(resolver, value) : NULL;
    if (relay)
        scratch_push(resolver, &handing->relays, (Match){.decl = relay});
    else if (list)
        matches_append(resolver, list, functions, 0);
}

/* Macros are expanded first, since they may paste the name of the function together. */
static void try_values(Handing *handing, Decl *scope, TokenRange tokens)
{
    Resolver *resolver = handing->resolver;
    for (const Token *at = tokens.first; at < tokens.end && handing->names < MOST_NAMES; at++) {
        if (at->type != TOKEN_NAME || token_is_access(at - 1))
            continue;
        handing->names++;
        Spot spot = unit_descend(scope, at);
        if (!usage_call(at)) {
            try_value(handing, spot);
        } else if (at[1].type == TOKEN_OPEN_PAREN &&
                   !flow_opens_call(resolver, spot.scope, at + 1) && resolver_enter(resolver)) {
            Decl *block = made_statements(resolver, spot);
            try_values(handing, block, block->extent);
            resolver_leave(resolver);
            at = token_partner(at + 1);
        }
    }
}

static Handed hand_over(Resolver *resolver, Spot first, const Token *end, const Map *pointers)
{
    TokenRange tokens = {first.token, end};
    Handing handing = {.resolver = resolver, .pointers = pointers};
    Decl *macro = macro_supplying(first.scope, tokens);
    if (macro)
        scratch_push(resolver, &handing.relays, (Match){.decl = macro});
    else
        try_values(&handing, first.scope, tokens);
    File *viewer = file_of(first.scope);
    return (Handed){answer_related(resolver, handing.sure, handing.possible, viewer),
                    answer_all(resolver, handing.relays)};
}

Entities resolve_relays_of_write(Resolver *resolver, const Site *write, const Map *pointers)
{
    Spot value = stored_value(resolver, write);
    if (!value.token)
        return (Entities){0};
    const Token *end = value.token;
    while (!token_ends_statement(end) && end->type != TOKEN_COMMA)
        end = token_next(end);
    return hand_over(resolver, value, end, pointers).relays;
}

Handed resolve_handed(Resolver *resolver, const Site *call, const Map *pointers)
{
    Spot name = meaning_begin_at(resolver, call);
    if (!name.token || name.token[1].type != TOKEN_OPEN_PAREN)
        return (Handed){0};
    return hand_over(resolver, name, token_next(name.token + 1), pointers);
}
