#include "resolve/relations/reading.h"

#include "resolve/api/at.h"
#include "resolve/api/entities.h"
#include "resolve/c/constructions.h"
#include "resolve/c/entity.h"
#include "resolve/c/lookup.h"
#include "resolve/c/meaning.h"
#include "resolve/c/operator_uses.h"
#include "resolve/c/owners.h"
#include "resolve/state/tags.h"
#include "syntax/c_lexer/usage.h"

enum { MOST_EXPANSIONS_PER_USE = 4000 };

typedef struct {
    const Reading *reading;
    Viewpoint *view;
    const FlowSeek *seek;
    size_t expansions; /* within the present use of a macro in the source */
} LinkReader;

/* A node that a name may mean. */
typedef struct {
    Node node;
    bool sure;
} Meant;

typedef VEC(Meant) Meants;

unsigned reading_sought(const FlowSeek *seek, Str name)
{
    const unsigned *bits = map_get(seek->names, str_hash(name, 0));
    return bits ? *bits : 0;
}

static bool is_going(const LinkReader *reader, FlowDirection direction)
{
    return reader->seek && reader->seek->direction == direction;
}

/* As resolve_at() has it, where the name stands in the source. */
static Matches matches_at(const LinkReader *reader, Spot spot)
{
    Viewpoint *view = reader->view;
    limits_renew(view);
    Matches found = {0};
    if (file_is_expanded(spot.scope)) {
        found = meaning_of(view, spot);
        found.doubtful |= !matches_are_settled(found);
    } else {
        Entities meant = at_position(view->resolver, &view->file->source,
                                     file_offset(view->file, spot.token->text));
        for (size_t i = 0; i < meant.len; i++)
            if (entities_decl(&meant.items[i]))
                scratch_push(view, &found, meant.items[i].c->seen.items[0]);
        found.any_member = meant.any_member;
        found.doubtful = meant.len && !meant.items[0].sure;
    }
    if (found.len == 0 || found.items[0].decl->kind != KIND_MACRO)
        return found;
    /* The macro wraps a function of its own name, or stands in for one in some builds. */
    found = lookup_name(view, spot, token_text(spot.token), WANT_ANY, NULL);
    return matches_are_seen(found) ? found : (Matches){0};
}

static void add_meant(const LinkReader *reader, Meants *out, Node node, Matches among)
{
    vec_each (Meant, known, out)
        if (known->node.key == node.key)
            return;
    if (node.sort == NODE_NONE)
        return;
    bool sure = !among.doubtful && !among.any_member && out->len == 0;
    if (out->len)
        out->items[0].sure = false;
    scratch_push(reader->view, out, (Meant){node, sure});
}

static bool is_vague(const LinkReader *reader, Matches found)
{
    bool is_too_many = found.any_member && found.len > FLOW_MOST_GUESSES;
    reader->reading->links->is_vague |= is_too_many;
    return is_too_many;
}

static Meants nodes_of(const LinkReader *reader, Matches found)
{
    Meants meants = {0};
    for (size_t i = 0; i < found.len && !is_vague(reader, found); i++)
        add_meant(reader, &meants, node_of_decl(reader->view, found.items[i].decl), found);
    return meants;
}

static Meants results_of(const LinkReader *reader, Matches found)
{
    Meants meants = {0};
    for (size_t i = 0; i < found.len && !is_vague(reader, found); i++)
        if (kind_is_function(found.items[i].decl->kind))
            add_meant(reader, &meants, node_of_result(reader->view, found.items[i].decl), found);
    return meants;
}

static Meants only_sought(const LinkReader *reader, Meants meants)
{
    size_t kept = 0;
    vec_each (Meant, meant, &meants)
        if (map_get(reader->seek->keys, meant->node.key))
            meants.items[kept++] = *meant;
    meants.len = kept;
    return meants;
}

/* `hooks.push_back(f)`, for a container from outside the tree. */
static bool adds_to_container(const Token *name)
{
    return token_is_access(name - 1) && name[-2].type == TOKEN_NAME &&
           str_list_has("push_back emplace_back push_front push emplace insert", token_text(name));
}

/* The `Timer` of `Timer t(f)`; else the spot itself. */
static Spot type_constructed(Spot spot)
{
    const Decl *decl = spot.scope;
    bool is_declared = decl->name_token == spot.token && decl->type && decl->unit->is_cxx &&
                       decl->type->type == TOKEN_NAME;
    return is_declared ? fates_spot(spot.scope, type_last_name(decl->type)) : spot;
}

static Meants receivers_of_argument(const LinkReader *reader, const Fate *fate)
{
    Viewpoint *view = reader->view;
    Spot name = type_constructed(fate->spot);
    Matches found = matches_at(reader, name);
    if (found.len && kind_is_type(found.items[0].decl->kind))
        found = constructions_at_name(view, name, found.items[0]);
    /* `: callback(f)` and `std::function<void()> callback(f)` */
    if (meaning_is_initialised(name) && found.len && found.items[0].decl->kind == KIND_MEMBER)
        return nodes_of(reader, found);
    if (found.len == 0 && name.token != fate->spot.token)
        return nodes_of(reader, matches_at(reader, fate->spot));
    if ((found.len == 0 || found.any_member) && adds_to_container(name.token))
        return nodes_of(reader, matches_at(reader, fates_spot(name.scope, name.token - 2)));
    Meants meants = {0};
    size_t number = found.len ? fates_item_number(view, fate->value) : 0;
    for (size_t i = 0; i < found.len && !is_vague(reader, found); i++)
        if (kind_is_function(found.items[i].decl->kind))
            add_meant(reader, &meants, node_of_parameter(view, found.items[i].decl, number), found);
    return meants;
}

/* What comes to hold a value of that fate. */
static Meants receivers_of(const LinkReader *reader, const Fate *fate)
{
    Meants meants = {0};
    if (fate->type == FATE_PASSED)
        return receivers_of_argument(reader, fate);
    if (fate->type == FATE_STORED)
        add_meant(reader, &meants, node_of_decl(reader->view, fate->decl), (Matches){0});
    else if (fate->type == FATE_RETURNED && kind_is_function(fate->decl->kind))
        add_meant(reader, &meants, node_of_result(reader->view, fate->decl), (Matches){0});
    else if (fate->type == FATE_ASSIGNED)
        meants = nodes_of(reader, matches_at(reader, fate->spot));
    return meants;
}

/* By its name alone: may it be a sought node that receives the value? */
static bool may_be_sought(const LinkReader *reader, const Fate *fate)
{
    if (fate->decl)
        return reading_sought(reader->seek, fate->decl->name) & SOUGHT_TARGET;
    if (fate->type == FATE_CALLED)
        return false;
    const Token *name = fate->spot.token;
    const Token *other = fate->type != FATE_PASSED ? name
                         : adds_to_container(name) ? name - 2
                                                   : type_constructed(fate->spot).token;
    return (reading_sought(reader->seek, token_text(name)) |
            reading_sought(reader->seek, token_text(other))) &
           SOUGHT_TARGET;
}

/* A link with only its place. */
static FlowLink link_at(const LinkReader *reader, const MacroLayer *layer, Spot spot)
{
    File *file = reader->view->file;
    const Token *shown = spot.token;
    while (layer && layer->use.layer)
        layer = layer->use.layer;
    if (layer && (!unit_holds(file->unit, shown->text) || shown->text < layer->use.first->text ||
                  shown->text > layer->use.end[-1].text))
        shown = layer->use.first;
    Decl *function = owners_function(reader->view, spot);
    return (FlowLink){.source = &file->source,
                      .offset =
                          unit_holds(file->unit, shown->text) ? file_offset(file, shown->text) : 0,
                      .spelled = token_text(spot.token),
                      .in = function ? entity_key(reader->view, function) : 0};
}

static void add_link(const LinkReader *reader, FlowLink link, Meant from, Meant to)
{
    link.from = from.node;
    link.to = to.node;
    link.sure = from.sure && to.sure;
    scratch_push(reader->view, reader->reading->links, link);
}

/* A lambda's calls are also those of the function around it, which may hand it to a library. */
static void add_calls(const LinkReader *reader, FlowLink link, Spot spot, Meants called)
{
    Viewpoint *view = reader->view;
    Decl *function = called.len ? owners_function(view, spot) : NULL;
    bool is_function = function && kind_is_function(function->kind);
    Meant caller = {is_function ? node_of_decl(view, function) : (Node){0}, true};
    link.type = FLOW_CALLS;
    link.is_qualified = spot.token[-1].type == TOKEN_SCOPE;
    vec_each (Meant, callee, &called) {
        add_link(reader, link, caller, *callee);
        for (Decl *scope = spot.scope; scope && scope != function; scope = scope->parent) {
            Node lambda = scope->flags & DECL_LAMBDA ? node_of_lambda(view, scope) : (Node){0};
            if (lambda.sort != NODE_NONE)
                add_link(reader, link, (Meant){lambda, true}, *callee);
        }
    }
}

static uint32_t count_arguments(const Token *paren)
{
    uint32_t count = 0;
    for (TokenRange rest = token_inside(paren); rest.first < rest.end; count++)
        (void)token_take_item(&rest, SPLIT_MACRO);
    return count;
}

static void add_fate(const LinkReader *reader, const MacroLayer *layer, Spot spot, const Fate *fate,
                     Meants values, Meants receivers)
{
    if (values.len == 0)
        return;
    FlowLink link = link_at(reader, layer, spot);
    if (fate->type == FATE_CALLED) {
        link.arguments = count_arguments(fate->spot.token);
        add_calls(reader, link, spot, values);
    }
    link.type = FLOW_HOLDS;
    vec_each (Meant, receiver, &receivers)
        vec_each (Meant, value, &values)
            if (node_is_holder(&receiver->node) && receiver->node.key != value->node.key)
                add_link(reader, link, *receiver, *value);
}

/* What a value is: a name, the result of calling one, or a lambda. */
typedef struct {
    Spot spot;
    FlowValue value;
    Decl *lambda;
    bool is_result;
} Origin;

static Meants nodes_of_origin(const LinkReader *reader, const Origin *origin)
{
    Meants meants = {0};
    if (origin->lambda)
        add_meant(reader, &meants, node_of_lambda(reader->view, origin->lambda), (Matches){0});
    else if (origin->is_result)
        meants = results_of(reader, matches_at(reader, origin->spot));
    else
        meants = nodes_of(reader, matches_at(reader, origin->spot));
    return meants;
}

static void follow(const LinkReader *reader, const Origin *origin, unsigned sought)
{
    limits_renew(reader->view);
    Fates fates = fates_of(reader->view, origin->value);
    for (const Fate *fate = fates.items; fate < fates.items + fates.len; fate++) {
        bool is_call = fate->type == FATE_CALLED;
        Meants values = {0};
        Meants receivers = {0};
        if (!reader->seek) {
            values = is_call ? nodes_of_origin(reader, origin) : values;
        } else if (is_going(reader, FLOW_DOWN) && may_be_sought(reader, fate)) {
            receivers = only_sought(reader, receivers_of(reader, fate));
            values = receivers.len ? nodes_of_origin(reader, origin) : values;
        } else if (is_going(reader, FLOW_UP) &&
                   (sought & (is_call ? SOUGHT_CALLEE : SOUGHT_VALUE))) {
            values = only_sought(reader, nodes_of_origin(reader, origin));
            receivers = values.len ? receivers_of(reader, fate) : receivers;
        }
        add_fate(reader, origin->value.layer, origin->spot, fate, values, receivers);
    }
}

/* The calls of C++ that spell no function: constructions and operators. */
static void read_unnamed_call(const LinkReader *reader, const MacroLayer *layer, Spot spot)
{
    Viewpoint *view = reader->view;
    Matches found = {0};
    limits_renew(view);
    if (spot.token->type == TOKEN_NAME) {
        found = constructions_may_stand_at(spot) ? matches_at(reader, spot) : found;
        bool is_type = found.len && kind_is_type(found.items[0].decl->kind);
        found = is_type ? constructions_at_name(view, spot, found.items[0]) : (Matches){0};
    } else if (constructions_is_bracket(spot)) {
        found = constructions_at_bracket(view, spot);
    } else if (!token_is_word(spot.token) && operator_uses_name(view, spot).len) {
        found = operator_uses_find(view, spot);
    }
    if (found.len && !found.any_member)
        add_calls(reader, link_at(reader, layer, spot), spot, nodes_of(reader, found));
}

static void read_name(const LinkReader *reader, const MacroLayer *layer, Spot spot)
{
    const Token *name = spot.token;
    unsigned sought =
        is_going(reader, FLOW_UP) ? reading_sought(reader->seek, token_text(name)) : 0;
    bool is_declared = spot.scope->name_token == name && spot.scope->kind != KIND_NONE;
    if ((is_going(reader, FLOW_UP) && !sought) || is_declared || spot.scope->type == name ||
        meaning_is_initialised(spot))
        return;
    const Token *call = usage_call(name);
    Origin origin = {spot,
                     .value = {layer, spot.scope, usage_chain_start(name), call ? call : name + 1}};
    if (!call && spot.scope->unit->is_cxx && origin.value.first[-1].type == TOKEN_AMPERSAND)
        origin.value.end = type_name_end(name);
    follow(reader, &origin, sought);
    if (!call || (is_going(reader, FLOW_UP) && !(sought & SOUGHT_RESULT)))
        return;
    origin.is_result = true;
    origin.value.end = token_next(call);
    follow(reader, &origin, SOUGHT_VALUE | SOUGHT_CALLEE);
}

static void read_lambda(const LinkReader *reader, const MacroLayer *layer, Spot square)
{
    const Token *first = token_next(square.token);
    Decl *lambda = first->type == TOKEN_END ? NULL : fates_spot(square.scope, first).scope;
    while (lambda && lambda->extent.first == first && !(lambda->flags & DECL_LAMBDA))
        lambda = lambda->parent;
    if (!lambda || lambda->extent.first != first)
        return;
    Origin origin = {
        square, {layer, square.scope, square.token, lambda->extent.end}, .lambda = lambda};
    follow(reader, &origin, SOUGHT_VALUE);
}

/* Might expanding the name at `spot`, were it a macro, show a wanted link? */
static bool is_worth_expanding(const LinkReader *reader, const MacroLayer *layer, Spot spot)
{
    const Token *end = token_past_call(spot.token);
    const MacroLayer *outermost = layer;
    while (outermost && outermost->use.layer)
        outermost = outermost->use.layer;
    const Token *first = outermost ? outermost->use.first : spot.token;
    const Token *last = (outermost ? outermost->use.end : end) - 1;
    const char *declaration = reader->reading->declaration;
    if (!reader->seek || (declaration && declaration >= first->text && declaration <= last->text))
        return true;
    /* A macro of the function's own file may spell its locals. */
    if (declaration && unit_next_macro_line(reader->view->file->unit, token_text(spot.token), NULL))
        return true;
    for (const Token *at = spot.token; at < end; at++)
        if (at->type == TOKEN_NAME && reading_sought(reader->seek, token_text(at)))
            return true;
    if (is_going(reader, FLOW_UP))
        return false;
    /* It may bring the items of a table, or be the value itself. */
    const Token *before = spot.token - 1;
    const Token *opener = before->type == TOKEN_COMMA ? token_enclosing(spot.token) : before;
    if (!opener || opener->type == TOKEN_END ||
        (opener->type == TOKEN_OPEN_BRACE && !(opener->flags & TOKEN_HOLDS_SEMICOLON)))
        return true;
    if (spot.scope->value.first == spot.token && spot.scope->type &&
        (reading_sought(reader->seek, token_text(spot.scope->type)) & SOUGHT_TABLE))
        return true;
    Fates fates = fates_of(reader->view, (FlowValue){layer, spot.scope, spot.token, end});
    for (size_t i = 0; i < fates.len; i++)
        if (may_be_sought(reader, &fates.items[i]))
            return true;
    return false;
}

static void read_tokens(LinkReader *reader, const MacroLayer *layer, Decl *scope,
                        TokenRange tokens);

/* Returns the last token that it has dealt with. */
static const Token *read_word(LinkReader *reader, const MacroLayer *layer, Spot spot)
{
    Viewpoint *view = reader->view;
    limits_renew(view);
    reader->expansions = layer ? reader->expansions : 0;
    const MacroLayer *inner =
        is_worth_expanding(reader, layer, spot) ? fates_expand(view, layer, spot) : NULL;
    if (inner && ++reader->expansions > MOST_EXPANSIONS_PER_USE) {
        limits_meet(view->resolver, LIMIT_BIT(LIMIT_WORK));
        return inner->use.end - 1;
    }
    if (inner)
        read_tokens(reader, inner, inner->block, inner->block->extent);
    /* Other builds may have a function of that name, or leave a member's name alone. */
    if (inner && !token_is_access(spot.token - 1) &&
        (!inner->macro || tags_named(view, token_text(spot.token), TAGS_GLOBALS).len == 0))
        return inner->use.end - 1;
    read_name(reader, layer, spot);
    return inner ? inner->use.end - 1 : spot.token;
}

static void read_tokens(LinkReader *reader, const MacroLayer *layer, Decl *scope, TokenRange tokens)
{
    bool is_cxx = scope->unit->is_cxx;
    for (const Token *at = tokens.first; at < tokens.end && !limits_is_cancelled(reader->view);
         at++) {
        if ((at->type == TOKEN_SIZEOF || at->type == TOKEN_TYPEOF) &&
            at[1].type == TOKEN_OPEN_PAREN) {
            at = token_partner(at + 1); /* which is not run */
            continue;
        }
        if (is_cxx && !reader->seek && at->length)
            read_unnamed_call(reader, layer, fates_spot(scope, at));
        if (at->flags & TOKEN_FOLDED) {
            Decl *block = unit_block(fates_spot(scope, at).scope, at);
            read_tokens(reader, layer, block, block->extent);
        } else if (at->type == TOKEN_NAME) {
            at = read_word(reader, layer, fates_spot(scope, at));
        } else if (at->type == TOKEN_OPEN_SQUARE && is_cxx && reader->seek) {
            read_lambda(reader, layer, fates_spot(scope, at));
        }
    }
}

void reading_add(const Reading *reading, Decl *scope, TokenRange tokens)
{
    LinkReader reader = {reading, reading->view, reading->seek, 0};
    read_tokens(&reader, NULL, scope, tokens);
}
