#include "resolve/c/macro_arguments.h"

#include "resolve/c/lookup.h"
#include "resolve/c/meaning.h"
#include "resolve/macros/bodies.h"
#include "resolve/macros/clues.h"
#include "resolve/macros/expansions.h"
#include "resolve/macros/in_force.h"
#include "resolve/state/tags.h"
#include "syntax/c_lexer/usage.h"

/* Does it stand in the arguments of a macro that may declare something? */
static bool is_in_invocation(Spot spot)
{
    const Decl *scope = spot.scope;
    return (scope->flags & DECL_INVOCATION) && scope->parameters &&
           token_range_holds(token_inside(scope->parameters), spot.token);
}

static unsigned use_in(Viewpoint *view, Spot spot, const Token *paren)
{
    return bodies_argument_use(view, (Spot){spot.scope, paren}, spot.token);
}

Decl *macro_arguments_declared(Viewpoint *view, Spot spot)
{
    Decl *invocation = spot.scope;
    if (!is_in_invocation(spot) || !in_force_place(spot).position)
        return NULL;
    if (!decl_is_local(invocation))
        clues_choose_host(view, invocation, spot.token);
    unsigned use = use_in(view, spot, invocation->parameters);
    if (!use || (decl_is_local(invocation) && !(use & ARGUMENT_DECLARED)))
        return NULL;
    Decl *made = expansions_declared_at(view, invocation, spot.token);
    /* What is pasted from a name that is also used as it stands is a by-product. */
    bool is_by_product = made && !str_equal(made->name, token_text(spot.token)) &&
                         (use & ARGUMENT_EVALUATED) &&
                         lookup_name(view, spot, token_text(spot.token), WANT_ANY, NULL).len;
    return is_by_product ? NULL : made;
}

/* The same word in what a macro around it becomes, where it may mean several things. */
static Matches in_substitution(Viewpoint *view, Spot spot, const Token *paren)
{
    Spot name = {spot.scope, paren - 1};
    Matches macros = name.token->type == TOKEN_NAME && paren->type == TOKEN_OPEN_PAREN
                         ? in_force_invoked(view, name, false)
                         : (Matches){0};
    Matches settled = {0};
    Matches vague = {0};
    for (size_t i = 0; i < macros.len && !settled.len; i++) {
        Decl *block = expansions_substitute(view, name, macros.items[i].decl);
        for (const Token *at = block->extent.first; at < block->extent.end; at++) {
            if (at->text != spot.token->text || at->length != spot.token->length)
                continue;
            Matches found = meaning_of(view, unit_descend(block, at));
            if (matches_are_settled(found))
                matches_append(view, &settled, found, 0);
            else if (vague.len == 0)
                vague = found;
        }
    }
    return settled.len ? settled : vague;
}

Matches macro_arguments_around(Viewpoint *view, Spot spot)
{
    const Token *opener = spot.token;
    while ((opener = token_enclosing(opener)) && limits_spend(view, 1)) {
        Matches found = in_substitution(view, spot, opener);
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

Matches macro_arguments_selected(Viewpoint *view, Spot spot)
{
    const Token *paren = list_begun_by(spot.token);
    if (!paren || !(use_in(view, spot, paren) & ARGUMENT_SELECTED))
        return (Matches){0};
    return in_substitution(view, spot, paren);
}

Matches macro_arguments_passed_on(Viewpoint *view, Spot spot)
{
    const Token *paren = list_begun_by(spot.token);
    if (!paren || file_is_expanded(spot.scope) ||
        tags_named(view, token_text(spot.token), TAGS_MEMBERS).len == 0 ||
        !use_in(view, spot, paren))
        return (Matches){0};
    Decl *block = expansions_statements(view, (Spot){spot.scope, paren - 1});
    for (const Token *at = block->extent.first; at < block->extent.end; at++)
        if (at->text == spot.token->text &&
            (token_is_access(at - 1) || usage_offsetof_type(at).first))
            return meaning_of(view, unit_descend(block, at));
    return (Matches){0};
}

/* Such a word is cheaper to follow by what the macro does with its parameter. */
static bool is_whole_argument(const Token *token, const Token *paren)
{
    bool begins_operand = token[-1].type <= TOKEN_COMMA;
    return begins_operand && (token[1].type == TOKEN_COMMA || token_closes(token + 1)) &&
           token_enclosing(token) == paren;
}

Matches macro_arguments_in_declarations(Viewpoint *view, Spot spot)
{
    Decl *invocation = spot.scope;
    if (!is_in_invocation(spot) || decl_is_local(invocation) ||
        is_whole_argument(spot.token, invocation->parameters))
        return (Matches){0};
    DeclList expansions = expansions_of(view, invocation);
    for (size_t i = 0; i < expansions.len; i++) {
        Decl *scope = expansions.items[i];
        for (const Token *at = scope->extent.first; at < scope->extent.end; at++) {
            if (at->text != spot.token->text)
                continue;
            Matches found = meaning_of(view, unit_descend(scope, at));
            if (matches_are_settled(found))
                return found;
        }
    }
    return (Matches){0};
}

static Matches of_pasted_in(Viewpoint *view, Decl *block, Str word)
{
    for (const Token *at = block->extent.first; at < block->extent.end; at++) {
        if (!(at->flags & TOKEN_PASTED) || !str_contains(token_text(at), word))
            continue;
        Matches found = meaning_of(view, unit_descend(block, at));
        if (matches_are_settled(found))
            return found;
    }
    return (Matches){0};
}

bool macro_arguments_is_quoted(Viewpoint *view, Spot spot)
{
    const Token *paren = list_begun_by(spot.token);
    return paren && !file_is_expanded(spot.scope) && in_force_place(spot).position &&
           use_in(view, spot, paren) == ARGUMENT_OF_MACRO;
}

Matches macro_arguments_pasted(Viewpoint *view, Spot spot)
{
    if (!macro_arguments_is_quoted(view, spot))
        return (Matches){0};
    Spot name = {spot.scope, token_enclosing(spot.token) - 1};
    Str word = token_text(spot.token);
    Matches found = of_pasted_in(view, expansions_statements(view, name), word);
    /* A pasted name that is a macro with parameters is gone from the whole expansion. */
    Matches macros = in_force_invoked(view, name, false);
    for (size_t i = 0; i < macros.len && found.len == 0; i++)
        found = of_pasted_in(view, expansions_substitute(view, name, macros.items[i].decl), word);
    return found;
}

Matches macro_arguments_named_macro(Viewpoint *view, Spot spot)
{
    TextPlace origin = in_force_place(spot);
    const Token *paren = list_begun_by(spot.token);
    if (origin.position && !(paren && use_in(view, spot, paren)))
        return (Matches){0};
    Matches macros = in_force_find(view, token_text(spot.token), origin, false);
    return matches_copy(view, macros, BECAUSE(VISIBLE_MACRO));
}
