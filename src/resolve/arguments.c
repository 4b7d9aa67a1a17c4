#include "resolve/arguments.h"

#include "resolve/lookup.h"
#include "resolve/macros.h"
#include "resolve/made.h"
#include "resolve/meaning.h"
#include "resolve/names.h"
#include "syntax/c_lexer/usage.h"

enum { MOST_MACROS_AROUND = 3 };

/* Does it stand in the arguments of a macro that may declare something? */
static bool is_in_invocation(Spot spot)
{
    const Decl *scope = spot.scope;
    return (scope->flags & DECL_INVOCATION) && scope->parameters &&
           token_range_holds(token_inside(scope->parameters), spot.token);
}

static unsigned use_in(Resolver *resolver, Spot spot, const Token *paren)
{
    return macros_argument_use(resolver, (Spot){spot.scope, paren}, spot.token);
}

Decl *arguments_declared(Resolver *resolver, Spot spot)
{
    Decl *invocation = spot.scope;
    if (!is_in_invocation(spot) || !macros_origin(spot).position)
        return NULL;
    if (!decl_is_local(invocation))
        made_choose_host(resolver, invocation, spot.token);
    unsigned use = use_in(resolver, spot, invocation->parameters);
    if (!use || (decl_is_local(invocation) && !(use & ARGUMENT_DECLARED)))
        return NULL;
    Decl *made = made_at(resolver, invocation, spot.token);
    /* What is pasted from a name that is also used as it stands is a by-product. */
    bool is_by_product = made && !str_equal(made->name, token_text(spot.token)) &&
                         (use & ARGUMENT_EVALUATED) &&
                         lookup_name(resolver, spot, token_text(spot.token), WANT_ANY, NULL).len;
    return is_by_product ? NULL : made;
}

/* The same word in what a macro around it becomes, where it may mean several things. */
static Matches in_substitution(Resolver *resolver, Spot spot, const Token *paren)
{
    enum { MOST_PLACES_TRIED = 6 };
    Spot name = {spot.scope, paren - 1};
    Matches macros = name.token->type == TOKEN_NAME && paren->type == TOKEN_OPEN_PAREN
                         ? macros_invoked(resolver, name, false)
                         : (Matches){0};
    Matches settled = {0};
    Matches vague = {0};
    for (size_t i = 0; i < macros.len && i < MOST_TWINS_TRIED && !settled.len; i++) {
        Decl *block = macros_substitute(resolver, name, macros.items[i].decl);
        int tried = 0;
        for (const Token *at = block->extent.first;
             at < block->extent.end && tried < MOST_PLACES_TRIED; at++) {
            if (at->text != spot.token->text || at->length != spot.token->length)
                continue;
            tried++;
            Matches found = meaning_of(resolver, unit_descend(block, at));
            if (matches_are_settled(found))
                matches_append(resolver, &settled, found, 0);
            else if (vague.len == 0)
                vague = found;
        }
    }
    return settled.len ? settled : vague;
}

Matches arguments_around(Resolver *resolver, Spot spot)
{
    const Token *opener = spot.token;
    for (int i = 0; i < MOST_MACROS_AROUND && (opener = token_enclosing(opener)); i++) {
        Matches found = in_substitution(resolver, spot, opener);
        if (matches_are_settled(found))
            return found;
    }
    return (Matches){0};
}

/* The bracket of the list in which `token` begins an item, or NULL. */
static const Token *list_begun_by(const Token *token)
{
    bool begins_item = token[-1].type == TOKEN_COMMA || token[-1].type == TOKEN_OPEN_PAREN;
    return begins_item ? token_enclosing(token) : NULL;
}

Matches arguments_selected(Resolver *resolver, Spot spot)
{
    const Token *paren = list_begun_by(spot.token);
    if (!paren || !(use_in(resolver, spot, paren) & ARGUMENT_SELECTED))
        return (Matches){0};
    return in_substitution(resolver, spot, paren);
}

Matches arguments_passed_on(Resolver *resolver, Spot spot)
{
    const Token *paren = list_begun_by(spot.token);
    if (!paren || made_by_macro(spot.scope) ||
        names_tags(resolver, token_text(spot.token), TAGS_MEMBERS).len == 0 ||
        !use_in(resolver, spot, paren))
        return (Matches){0};
    Decl *block = made_statements(resolver, (Spot){spot.scope, paren - 1});
    for (const Token *at = block->extent.first; at < block->extent.end; at++)
        if (at->text == spot.token->text &&
            (token_is_access(at - 1) || usage_offsetof_type(at).first))
            return meaning_of(resolver, unit_descend(block, at));
    return (Matches){0};
}

/* Such a word is cheaper to follow by what the macro does with its parameter. */
static bool is_whole_argument(const Token *token, const Token *paren)
{
    bool begins_operand = token[-1].type <= TOKEN_COMMA;
    return begins_operand && (token[1].type == TOKEN_COMMA || token_closes(token + 1)) &&
           token_enclosing(token) == paren;
}

Matches arguments_in_declarations(Resolver *resolver, Spot spot)
{
    enum { MOST_PLACES_TRIED = 4 };
    Decl *invocation = spot.scope;
    if (!is_in_invocation(spot) || decl_is_local(invocation) ||
        is_whole_argument(spot.token, invocation->parameters))
        return (Matches){0};
    DeclList expansions = made_expansions(resolver, invocation);
    int tried = 0;
    for (size_t i = 0; i < expansions.len; i++) {
        Decl *scope = expansions.items[i];
        for (const Token *at = scope->extent.first;
             at < scope->extent.end && tried < MOST_PLACES_TRIED; at++) {
            if (at->text != spot.token->text)
                continue;
            tried++;
            Matches found = meaning_of(resolver, unit_descend(scope, at));
            if (matches_are_settled(found))
                return found;
        }
    }
    return (Matches){0};
}

static Matches of_pasted_in(Resolver *resolver, Decl *block, Str word)
{
    enum { MOST_PLACES_TRIED = 8 };
    int tried = 0;
    for (const Token *at = block->extent.first; at < block->extent.end && tried < MOST_PLACES_TRIED;
         at++) {
        if (!(at->flags & TOKEN_PASTED) || !str_contains(token_text(at), word))
            continue;
        tried++;
        Matches found = meaning_of(resolver, unit_descend(block, at));
        if (matches_are_settled(found))
            return found;
    }
    return (Matches){0};
}

bool arguments_is_quoted(Resolver *resolver, Spot spot)
{
    const Token *paren = list_begun_by(spot.token);
    return paren && !made_by_macro(spot.scope) && macros_origin(spot).position &&
           use_in(resolver, spot, paren) == ARGUMENT_OF_MACRO;
}

Matches arguments_pasted(Resolver *resolver, Spot spot)
{
    if (!arguments_is_quoted(resolver, spot))
        return (Matches){0};
    Spot name = {spot.scope, token_enclosing(spot.token) - 1};
    Str word = token_text(spot.token);
    Matches found = of_pasted_in(resolver, made_statements(resolver, name), word);
    /* A pasted name that is a macro with parameters is gone from the whole expansion. */
    Matches macros = macros_invoked(resolver, name, false);
    for (size_t i = 0; i < macros.len && i < MOST_TWINS_TRIED && found.len == 0; i++)
        found =
            of_pasted_in(resolver, macros_substitute(resolver, name, macros.items[i].decl), word);
    return found;
}

Matches arguments_named_macro(Resolver *resolver, Spot spot)
{
    Origin origin = macros_origin(spot);
    const Token *paren = list_begun_by(spot.token);
    if (origin.position && !(paren && use_in(resolver, spot, paren)))
        return (Matches){0};
    Matches macros = macros_find(resolver, token_text(spot.token), origin, false);
    return matches_copy(resolver, macros, BECAUSE(VISIBLE_MACRO));
}
