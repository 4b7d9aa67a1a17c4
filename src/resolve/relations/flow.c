#include "resolve/relations/flow.h"

#include "resolve/api/declarations.h"
#include "resolve/api/entities.h"
#include "resolve/c/entity.h"
#include "resolve/c/expression.h"
#include "resolve/c/meaning.h"
#include "resolve/macros/expansions.h"
#include "resolve/macros/in_force.h"
#include "syntax/c_lexer/usage.h"

enum { STEPS_PER_PLACE = 20 };

typedef struct {
    Match function;
    File *caller;
    size_t index;
    bool is_guess; /* a call on the way may mean another function */
} Parameter;

typedef struct {
    Viewpoint *view;
    bool is_guess; /* as for the parameter at hand */
    Matches settled;
    Matches guessed;
    VEC(Parameter) parameters; /* those that the value has been passed to */
} Flow;

bool flow_opens_call(Viewpoint *view, Decl *scope, const Token *token)
{
    return token->type == TOKEN_OPEN_PAREN && token[-1].type == TOKEN_NAME &&
           in_force_invoked(view, (Spot){scope, token - 1}, false).len == 0;
}

/* The `=` of whose value the word is a part, other than as the argument of a call; or NULL. */
static const Token *sign_before(Viewpoint *view, Spot spot)
{
    const Token *at = spot.token - 1;
    for (; at->type != TOKEN_ASSIGN && limits_spend(view, 1); at--) {
        if (at->type == TOKEN_CLOSE_PAREN)
            at = token_partner(at);
        else if (at->type == TOKEN_END || at->type == TOKEN_SEMICOLON || at->type == TOKEN_COMMA ||
                 at->type == TOKEN_OPEN_BRACE || at->type == TOKEN_CLOSE_BRACE ||
                 flow_opens_call(view, spot.scope, at))
            return NULL;
    }
    return at->type == TOKEN_ASSIGN ? at : NULL;
}

/* A value is followed from file to file, and each step is seen from its own. */
static Viewpoint *view_at(const Flow *flow, Spot spot)
{
    return viewpoint_from(flow->view, file_of(spot.scope));
}

static void add_ends(Flow *flow, Matches found)
{
    bool is_settled = matches_are_settled(found) && !flow->is_guess;
    matches_append(flow->view, is_settled ? &flow->settled : &flow->guessed, found, 0);
}

static void add_assigned(Flow *flow, Spot sign)
{
    const Token *name = sign.token - 1;
    while (name->type == TOKEN_CLOSE_PAREN)
        name--;
    if (name->type == TOKEN_NAME && usage_of(name).sign == sign.token)
        add_ends(flow, meaning_of(view_at(flow, sign), (Spot){sign.scope, name}));
}

static void add_parameter(Flow *flow, Parameter parameter)
{
    for (size_t i = 0; i < flow->parameters.len; i++) {
        const Parameter *known = &flow->parameters.items[i];
        if (known->index == parameter.index && known->is_guess <= parameter.is_guess &&
            entity_key(flow->view, known->function.decl) ==
                entity_key(flow->view, parameter.function.decl))
            return;
    }
    scratch_push(flow->view, &flow->parameters, parameter);
}

static void follow_in_call(Flow *flow, Spot callee, const Token *value)
{
    Viewpoint *view = view_at(flow, callee);
    Matches found = meaning_of(view, callee);
    bool is_guess = flow->is_guess || found.doubtful;
    vec_each (Match, match, &found)
        is_guess |= entity_key(view, match->decl) != entity_key(view, found.items[0].decl);
    size_t index = token_item_index(callee.token + 1, value, SPLIT_VALUES);
    for (size_t i = 0; i < found.len && !found.any_member; i++)
        if (kind_is_function(found.items[i].decl->kind))
            add_parameter(flow,
                          (Parameter){found.items[i], file_of(callee.scope), index, is_guess});
}

static void follow(Flow *flow, Spot value);

static void follow_in_macro(Flow *flow, Spot macro, const Token *value)
{
    if (!limits_enter(flow->view))
        return;
    Decl *block = expansions_statements(view_at(flow, macro), macro);
    for (const Token *at = block->extent.first; at < block->extent.end; at++)
        if (at->text == value->text)
            follow(flow, unit_descend(block, at));
    limits_leave(flow->view);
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
    Viewpoint *view = view_at(flow, value);
    Match field = {expression_field(view, value), NULL, BECAUSE(DESIGNATOR)};
    if (field.decl)
        add_ends(flow, (Matches){.items = &field, .len = 1});
    for (Spot sign = value;
         (sign.token = sign_before(view, sign)) && limits_spend(flow->view, STEPS_PER_PLACE);)
        add_assigned(flow, sign);
    const Token *opener = bracket_around(value.token);
    if (!opener && (value.scope->flags & DECL_EXPANSION)) {
        /* It is the value of the macro that brought it. */
        follow_outward(flow, (Spot){value.scope->parent, value.scope->anchor});
    } else if (opener && opener->type == TOKEN_OPEN_PAREN && opener[-1].type == TOKEN_NAME) {
        Spot callee = {value.scope, opener - 1};
        if (flow_opens_call(view, value.scope, opener))
            follow_in_call(flow, callee, value.token);
        else
            follow_in_macro(flow, callee, value.token);
    }
}

static void follow(Flow *flow, Spot value)
{
    if (value.token->type == TOKEN_NAME && !usage_call(value.token) &&
        !usage_is_tested(value.token) && limits_spend(flow->view, STEPS_PER_PLACE))
        follow_outward(flow, value);
}

static void follow_in_body(Flow *flow, const Site *definition, size_t index)
{
    Viewpoint *view = viewpoint_begin(flow->view->resolver, file_of_source(definition->source));
    Spot name = meaning_spot_of(definition);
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
        Matches found = meaning_of(view, use);
        if (found.len && found.items[0].decl == parameter)
            follow(flow, use);
    }
}

static void follow_parameter(Flow *flow, Parameter parameter)
{
    flow->is_guess = parameter.is_guess;
    EntityList function = {0};
    entities_add(viewpoint_from(flow->view, parameter.caller),
                 (Matches){.items = &parameter.function, .len = 1}, &function);
    Sites sites = declarations_sites(flow->view->resolver, function.items);
    for (size_t i = 0; i < sites.len; i++)
        if (sites.items[i].role == ROLE_DEFINITION)
            follow_in_body(flow, &sites.items[i], parameter.index);
}

Entities flow_ends(Viewpoint *view, Spot value)
{
    view = viewpoint_begin(view->resolver, file_of(value.scope));
    Flow flow = {.view = view};
    follow(&flow, value);
    for (size_t i = 0; i < flow.parameters.len; i++)
        follow_parameter(&flow, flow.parameters.items[i]);
    return entities_related(view, flow.settled, flow.guessed);
}
