#include "resolve/flow.h"

#include "resolve/answer.h"
#include "resolve/expression.h"
#include "resolve/macros.h"
#include "resolve/made.h"
#include "resolve/meaning.h"
#include "syntax/usage.h"

enum { MOST_TOKENS_BACK = 24, MOST_PARAMETERS = 16, MOST_PLACES = 256 };

typedef struct {
    Match function;
    File *caller;
    size_t index;
} Parameter;

typedef struct {
    Resolver *resolver;
    Matches settled;
    Matches guessed;
    Parameter parameters[MOST_PARAMETERS]; /* those that the value has been passed to */
    size_t parameter_count;
    size_t places; /* where it has been met */
} Flow;

bool flow_opens_call(Resolver *resolver, Decl *scope, const Token *token)
{
    return token->type == TOKEN_OPEN_PAREN && token[-1].type == TOKEN_NAME &&
           macros_invoked(resolver, (Spot){scope, token - 1}, false).len == 0;
}

/* The `=` of whose value the word is a part, other than as the argument of a call; or NULL. */
static const Token *sign_before(Resolver *resolver, Spot spot)
{
    const Token *at = spot.token - 1;
    for (int i = 0; i < MOST_TOKENS_BACK && at->type != TOKEN_ASSIGN; i++, at--) {
        if (at->type == TOKEN_CLOSE_PAREN)
            at = token_partner(at);
        else if (at->type == TOKEN_END || at->type == TOKEN_SEMICOLON || at->type == TOKEN_COMMA ||
                 at->type == TOKEN_OPEN_BRACE || at->type == TOKEN_CLOSE_BRACE ||
                 flow_opens_call(resolver, spot.scope, at))
            return NULL;
    }
    return at->type == TOKEN_ASSIGN ? at : NULL;
}

static void add_assigned(Flow *flow, Decl *scope, const Token *sign)
{
    const Token *name = sign - 1;
    while (name->type == TOKEN_CLOSE_PAREN)
        name--;
    if (name->type != TOKEN_NAME || usage_of(name).sign != sign)
        return;
    Matches found = meaning_of(flow->resolver, (Spot){scope, name});
    matches_append(flow->resolver, matches_are_settled(found) ? &flow->settled : &flow->guessed,
                   found, 0);
}

static void add_parameter(Flow *flow, Spot callee, const Token *value)
{
    Matches found = meaning_of(flow->resolver, callee);
    if (found.len == 0 || found.any_member || !kind_is_function(found.items[0].decl->kind) ||
        flow->parameter_count == MOST_PARAMETERS)
        return;
    Parameter parameter = {found.items[0], file_of(callee.scope),
                           token_item_index(callee.token + 1, value, SPLIT_VALUES)};
    for (size_t i = 0; i < flow->parameter_count; i++)
        if (flow->parameters[i].function.decl == parameter.function.decl &&
            flow->parameters[i].index == parameter.index)
            return;
    flow->parameters[flow->parameter_count++] = parameter;
}

static void follow(Flow *flow, Spot value);

static void follow_in_macro(Flow *flow, Spot macro, const Token *value)
{
    if (!resolver_enter(flow->resolver))
        return;
    Decl *block = made_statements(flow->resolver, macro);
    for (const Token *at = block->extent.first; at < block->extent.end; at++)
        if (at->text == value->text)
            follow(flow, unit_descend(block, at));
    resolver_leave(flow->resolver);
}

/* The `(` of the innermost call or macro among whose arguments the word stands, or NULL. */
static const Token *call_around(const Token *word)
{
    const Token *paren = token_enclosing(word);
    while (paren && paren->type == TOKEN_OPEN_PAREN && !token_is_word(paren - 1))
        paren = token_enclosing(paren);
    return paren && paren->type == TOKEN_OPEN_PAREN && paren[-1].type == TOKEN_NAME ? paren : NULL;
}

static void follow(Flow *flow, Spot value)
{
    Resolver *resolver = flow->resolver;
    if (value.token->type != TOKEN_NAME || usage_call(value.token) || flow->places++ >= MOST_PLACES)
        return;
    Decl *field = expression_field(resolver, value);
    const Token *sign = field ? NULL : sign_before(resolver, value);
    const Token *paren = call_around(value.token);
    if (field)
        scratch_push(resolver, &flow->settled, (Match){field, NULL, BECAUSE(DESIGNATOR)});
    else if (sign)
        add_assigned(flow, value.scope, sign);
    if (!paren)
        return;
    Spot callee = {value.scope, paren - 1};
    if (flow_opens_call(resolver, value.scope, paren))
        add_parameter(flow, callee, value.token);
    else
        follow_in_macro(flow, callee, value.token);
}

static void follow_in_body(Flow *flow, const Site *definition, size_t index)
{
    Resolver *resolver = flow->resolver;
    Spot name = meaning_begin_at(resolver, definition);
    Decl *function = name.token ? name.scope : NULL;
    if (!function || !kind_is_function(function->kind) || !function->body ||
        index >= unit_parameters(function).len)
        return;
    const Decl *parameter = unit_parameters(function).items[index];
    Decl *block = unit_block(function, function->body);
    for (const Token *at = block->extent.first; at < block->extent.end; at++) {
        if (!str_equal(token_text(at), parameter->name) || token_is_access(at - 1))
            continue;
        Spot use = unit_descend(block, at);
        Matches found = meaning_of(resolver, use);
        if (found.len && found.items[0].decl == parameter)
            follow(flow, use);
    }
}

static void follow_parameter(Flow *flow, Parameter parameter)
{
    EntityList function = {0};
    answer_add_matches(flow->resolver, (Matches){.items = &parameter.function, .len = 1},
                       parameter.caller, &function);
    Sites sites = resolve_sites(flow->resolver, function.items);
    for (size_t i = 0; i < sites.len && i < MOST_TWINS_TRIED; i++)
        if (sites.items[i].role == ROLE_DEFINITION)
            follow_in_body(flow, &sites.items[i], parameter.index);
}

Entities flow_ends(Resolver *resolver, Spot value)
{
    File *viewer = file_of(value.scope);
    Flow flow = {.resolver = resolver};
    resolver_begin(resolver, viewer);
    follow(&flow, value);
    for (size_t i = 0; i < flow.parameter_count; i++)
        follow_parameter(&flow, flow.parameters[i]);
    return answer_related(resolver, flow.settled, flow.guessed, viewer);
}
