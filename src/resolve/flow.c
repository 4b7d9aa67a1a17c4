#include "resolve/flow.h"

#include "resolve/answer.h"
#include "resolve/entity.h"
#include "resolve/expression.h"
#include "resolve/macros.h"
#include "resolve/made.h"
#include "resolve/meaning.h"
#include "syntax/c_lexer/usage.h"

enum { MOST_TOKENS_BACK = 24, MOST_PARAMETERS = 64, MOST_PLACES = 1024 };

typedef struct {
    Match function;
    File *caller;
    size_t index;
    bool is_guess; /* a call on the way may mean another function */
} Parameter;

typedef struct {
    Resolver *resolver;
    bool is_guess; /* as for the parameter at hand */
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

static bool has_room(Flow *flow)
{
    return flow->places++ < MOST_PLACES;
}

static void add_ends(Flow *flow, Matches found)
{
    bool is_settled = matches_are_settled(found) && !flow->is_guess;
    matches_append(flow->resolver, is_settled ? &flow->settled : &flow->guessed, found, 0);
}

static void add_assigned(Flow *flow, Spot sign)
{
    const Token *name = sign.token - 1;
    while (name->type == TOKEN_CLOSE_PAREN)
        name--;
    if (name->type == TOKEN_NAME && usage_of(name).sign == sign.token)
        add_ends(flow, meaning_of(flow->resolver, (Spot){sign.scope, name}));
}

static void add_parameter(Flow *flow, Parameter parameter)
{
    for (size_t i = 0; i < flow->parameter_count; i++) {
        const Parameter *known = &flow->parameters[i];
        if (known->index == parameter.index && known->is_guess <= parameter.is_guess &&
            entity_key(flow->resolver, known->function.decl) ==
                entity_key(flow->resolver, parameter.function.decl))
            return;
    }
    if (flow->parameter_count < MOST_PARAMETERS)
        flow->parameters[flow->parameter_count++] = parameter;
}

static void follow_in_call(Flow *flow, Spot callee, const Token *value)
{
    Resolver *resolver = flow->resolver;
    Matches found = meaning_of(resolver, callee);
    bool is_guess = flow->is_guess || found.doubtful;
    vec_each (Match, match, &found)
        is_guess |= entity_key(resolver, match->decl) != entity_key(resolver, found.items[0].decl);
    size_t index = token_item_index(callee.token + 1, value, SPLIT_VALUES);
    for (size_t i = 0; i < found.len && i < MOST_TWINS_TRIED && !found.any_member; i++)
        if (kind_is_function(found.items[i].decl->kind))
            add_parameter(flow,
                          (Parameter){found.items[i], file_of(callee.scope), index, is_guess});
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

/* The innermost bracket around the word that does more than group, or NULL. */
static const Token *bracket_around(const Token *word)
{
    const Token *opener = token_enclosing(word);
    while (opener && opener->type == TOKEN_OPEN_PAREN && !token_is_word(opener - 1))
        opener = token_enclosing(opener);
    return opener;
}

static void follow_outward(Flow *flow, Spot value)
{
    Resolver *resolver = flow->resolver;
    Match field = {expression_field(resolver, value), NULL, BECAUSE(DESIGNATOR)};
    if (field.decl)
        add_ends(flow, (Matches){.items = &field, .len = 1});
    for (Spot sign = value; (sign.token = sign_before(resolver, sign)) && has_room(flow);)
        add_assigned(flow, sign);
    const Token *opener = bracket_around(value.token);
    if (!opener && (value.scope->flags & DECL_EXPANSION)) {
        /* It is the value of the macro that brought it. */
        follow_outward(flow, (Spot){value.scope->parent, value.scope->anchor});
    } else if (opener && opener->type == TOKEN_OPEN_PAREN && opener[-1].type == TOKEN_NAME) {
        Spot callee = {value.scope, opener - 1};
        if (flow_opens_call(resolver, value.scope, opener))
            follow_in_call(flow, callee, value.token);
        else
            follow_in_macro(flow, callee, value.token);
    }
}

static void follow(Flow *flow, Spot value)
{
    if (value.token->type == TOKEN_NAME && !usage_call(value.token) &&
        !usage_is_tested(value.token) && has_room(flow))
        follow_outward(flow, value);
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
        if (at->type != TOKEN_NAME || !str_equal(token_text(at), parameter->name) ||
            token_is_access(at - 1))
            continue;
        Spot use = unit_descend(block, at);
        Matches found = meaning_of(resolver, use);
        if (found.len && found.items[0].decl == parameter)
            follow(flow, use);
    }
}

static void follow_parameter(Flow *flow, Parameter parameter)
{
    flow->is_guess = parameter.is_guess;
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
