#include "resolve/relations/flow.h"

#include "resolve/api/entities.h"
#include "resolve/api/resolve.h"
#include "resolve/c/call.h"
#include "resolve/c/entity.h"
#include "resolve/c/meaning.h"
#include "resolve/c/owners.h"
#include "resolve/macros/in_force.h"
#include "resolve/relations/reading.h"
#include "syntax/c_lexer/usage.h"
#include "syntax/c_parser/macro.h"

/* Do the braces belong to an expression, as in `= {`, `(struct s){` and `Timer{`? */
static bool opens_values(const Token *brace)
{
    const Token *before = brace - 1;
    if (before->type == TOKEN_CLOSE_PAREN)
        return usage_is_cast(token_partner(before));
    return !(brace->flags & (TOKEN_HOLDS_SEMICOLON | TOKEN_FOLDED)) || before->type == TOKEN_ASSIGN;
}

/* The statement, or the item of an initialiser, with all the calls and macros around the token. */
static TokenRange statement_around(const Token *token)
{
    const Token *opener = token_enclosing(token);
    for (const Token *outer = opener; outer; outer = token_enclosing(outer))
        if (outer->type != TOKEN_OPEN_BRACE)
            opener = token_enclosing(token = outer);
        else if (outer->flags & TOKEN_HOLDS_SEMICOLON)
            break;
    bool is_item = opener && !(opener->flags & TOKEN_HOLDS_SEMICOLON);
    TokenRange range = {token, token_next(token)};
    for (const Token *at = token - 1;
         at->type != TOKEN_END && !token_opens(at) && at->type != TOKEN_SEMICOLON &&
         at->type != TOKEN_CLOSE_BRACE && !(is_item && at->type == TOKEN_COMMA);
         at--)
        range.first = at = token_closes(at) ? token_partner(at) : at;
    while (!token_ends_statement(range.end) && !(is_item && range.end->type == TOKEN_COMMA) &&
           (range.end->type != TOKEN_OPEN_BRACE || opens_values(range.end)))
        range.end = token_next(range.end);
    return range;
}

/* The macro whose body holds the name, unless the name surely means something else there. */
static Str macro_around(Viewpoint *view, Spot spot, const FlowSeek *seek)
{
    const Decl *macro = spot.scope;
    while (macro && macro->kind != KIND_MACRO)
        macro = macro->parent;
    if (!macro || spot.token->text < macro->value.first->text ||
        macro->value.first == macro->value.end || macro_parameter_index(macro, spot.token) >= 0)
        return (Str){0};
    Matches found = meaning_of(view, spot);
    Decl *meant = found.len ? found.items[0].decl : NULL;
    bool is_data = meant && (meant->kind == KIND_MEMBER || meant->kind == KIND_LOCAL ||
                             meant->kind == KIND_ARGUMENT);
    bool is_other = is_data && found.len == 1 && matches_are_settled(found) &&
                    !map_get(seek->keys, entity_key(view, meant));
    return is_other ? (Str){0} : macro->name;
}

/* Going down, a macro that only reads a member stores nothing in it, unless it is assigned to.
 * Going up, one that only assigns to it takes nothing out. */
static unsigned bits_of_macro(const Token *name, const FlowSeek *seek)
{
    unsigned bits = reading_sought(seek, token_text(name));
    if (seek->direction == FLOW_UP && !(bits & SOUGHT_MACRO) && token_is_access(name - 1) &&
        name[1].type == TOKEN_ASSIGN)
        return 0;
    if (seek->direction == FLOW_UP || (bits & SOUGHT_MACRO) ||
        !((bits & SOUGHT_PLACE) || token_is_access(name - 1)))
        return SOUGHT_MACRO;
    const Token *after = bits & SOUGHT_PLACE ? token_past_call(name) : name + 1;
    if (after->type == TOKEN_OPEN_PAREN && !(bits & SOUGHT_PLACE))
        return SOUGHT_MACRO; /* a method, with a sought parameter */
    while (after->type == TOKEN_CLOSE_PAREN || after->type == TOKEN_OPEN_SQUARE)
        after = token_next(after);
    if (after->type == TOKEN_ASSIGN || after->type == TOKEN_COMMA)
        return SOUGHT_MACRO;
    return after->type == TOKEN_END ? SOUGHT_PLACE : 0;
}

FlowLinks flow_at(Resolver *resolver, Source *source, uint32_t offset, const FlowSeek *seek)
{
    File *file = file_of_source(source);
    Viewpoint *view = viewpoint_begin(resolver, file);
    Spot spot = file_unit(file) ? meaning_token_at(file, offset) : (Spot){0};
    FlowLinks links = {.end = offset};
    if (!spot.token || spot.token->text != source->text.ptr + offset)
        return links;
    if (unit_directive_at(file->unit, spot.token->text)) {
        links.macro_bits = token_is_word(spot.token) ? bits_of_macro(spot.token, seek) : 0;
        links.macro = links.macro_bits ? macro_around(view, spot, seek) : (Str){0};
        return links;
    }
    Reading reading = {view, seek, .links = &links};
    TokenRange tokens = statement_around(spot.token);
    Decl *decl = spot.scope;
    if ((decl->flags & DECL_INVOCATION) && !decl_is_local(decl) && decl->name_token)
        tokens = (TokenRange){decl->name_token, decl->extent.end};
    reading_add(&reading, decl, tokens);
    const Token *last = tokens.end - 1;
    if (unit_holds(file->unit, last->text) && last->type != TOKEN_CLOSE_BRACE)
        links.end = file_offset(file, last->text);
    /* `struct { void (*run)(void); } table[] = {` names neither the member nor its struct. */
    const Decl *record =
        decl->kind == KIND_MEMBER && decl->name_token == spot.token ? decl->parent : NULL;
    if (record && record->body && !(record->body->flags & TOKEN_FOLDED) &&
        seek->direction == FLOW_DOWN && !token_ends_statement(token_next(record->body)))
        reading_add(&reading, record->parent, statement_around(token_next(record->body)));
    return links;
}

/* Reads a function, or a variable with a lambda in its value, or the macro that makes either. */
static void read_definition(const Reading *reading, Decl *decl)
{
    if ((decl->flags & DECL_INVOCATION) && !decl->body) {
        reading_add(reading, decl, (TokenRange){decl->name_token, decl->extent.end});
        return;
    }
    reading_add(reading, decl, decl->value);
    if (decl->body && !kind_is_tag(decl->kind) && decl->kind != KIND_NAMESPACE)
        reading_add(reading, decl, (TokenRange){decl->body, token_next(decl->body)});
}

static Decl *definition_around(Spot spot)
{
    Decl *decl = spot.scope;
    while (decl && decl->parent && decl_is_local(decl) &&
           !(kind_is_function(decl->kind) && decl->name.len && decl->body))
        decl = decl->parent;
    return decl;
}

/* The links of one node, which goes by `name`, within one definition. */
static void read_for(Reading reading, Decl *definition, const Node *node, Str name,
                     FlowDirection direction)
{
    unsigned bits = direction == FLOW_UP ? SOUGHT_VALUE | SOUGHT_CALLEE : SOUGHT_TARGET;
    Map keys = {0};
    Map names = {0};
    map_put(&keys, node->key, &bits);
    map_put(&names, str_hash(name, 0), &bits);
    reading.seek = &(FlowSeek){direction, &keys, &names};
    read_definition(&reading, definition);
    map_free(&keys);
    map_free(&names);
}

static void keep_links_from(FlowLinks *links, size_t first, EntityKey key)
{
    size_t kept = first;
    for (size_t i = first; i < links->len; i++)
        if (links->items[i].from.key == key)
            links->items[kept++] = links->items[i];
    links->len = kept;
}

static void add_local(Resolver *resolver, const Node *node, FlowDirection direction,
                      FlowLinks *links)
{
    File *file = file_open(resolver, node->path, NULL);
    Spot spot = file && file_unit(file) ? meaning_token_at(file, node->offset) : (Spot){0};
    if (!spot.token)
        return;
    Reading reading = {viewpoint_begin(resolver, file), NULL, spot.token->text, links};
    if (node->sort == NODE_LAMBDA && direction == FLOW_DOWN) {
        read_definition(&reading, definition_around(spot));
        keep_links_from(links, 0, node->key);
    } else {
        read_for(reading, definition_around(spot), node, node->name, direction);
    }
}

/* In a language that is known through its tags, a call leads to whatever its name means. */
static void add_tagged_calls(Viewpoint *view, const Node *node, const Site *definition,
                             FlowLinks *links)
{
    Sites calls = resolve_calls(view->resolver, definition);
    for (const Site *call = calls.items; call && call < calls.items + calls.len; call++) {
        Entities called = resolve_at(view->resolver, call->source, call->offset);
        bool is_vague = called.len > FLOW_MOST_GUESSES;
        links->is_vague |= is_vague;
        for (size_t i = 0; i < called.len && !is_vague; i++) {
            Node callee = node_of_entity(view->resolver, &called.items[i]);
            if (callee.sort == NODE_FUNCTION)
                scratch_push(view, links,
                             (FlowLink){FLOW_CALLS, *node, callee, call->source, call->offset,
                                        call->name, node->key, .sure = called.items[i].sure});
        }
    }
}

static void add_in_definition(Resolver *resolver, const Node *node, const Site *definition,
                              FlowDirection direction, FlowLinks *links)
{
    Reading reading = {viewpoint_begin(resolver, file_of_source(definition->source)),
                       .links = links};
    Family family = language_family(definition->source->language);
    if (family == FAMILY_OTHER || family == FAMILY_ASSEMBLY) {
        if (node->sort == NODE_FUNCTION)
            add_tagged_calls(reading.view, node, definition, links);
        return;
    }
    Decl *decl = meaning_spot_of(definition).scope;
    size_t first = links->len;
    if (decl && node->sort == NODE_FUNCTION) {
        read_definition(&reading, decl);
        keep_links_from(links, first, node->key);
    } else if (decl && node->sort == NODE_RESULT) {
        read_for(reading, decl, node, node->name, direction);
    } else if (decl && kind_is_function(decl->kind) && node->number < call_parameters(decl).len) {
        read_for(reading, decl, node, call_parameters(decl).items[node->number]->name, direction);
    }
}

/* A call of a virtual method runs an override, with the same arguments and for the same result. */
static void add_overrides(Resolver *resolver, const Node *node, const Entity *method,
                          FlowDirection direction, FlowLinks *links)
{
    bool goes_to_overrides = (direction == FLOW_DOWN) != (node->sort == NODE_PARAMETER);
    Entities others =
        (goes_to_overrides ? resolve_overriders : resolve_overridden)(resolver, method);
    for (size_t i = 0; i < others.len; i++) {
        Decl *decl = entities_decl(&others.items[i]);
        Viewpoint *view = entities_begin_at(resolver, &others.items[i]);
        Node other = node->sort == NODE_FUNCTION || !decl
                         ? node_of_entity(resolver, &others.items[i])
                     : node->sort == NODE_RESULT ? node_of_result(view, decl)
                                                 : node_of_parameter(view, decl, node->number);
        if (other.sort == node->sort)
            scratch_push(view, links,
                         (FlowLink){node->sort == NODE_FUNCTION ? FLOW_DISPATCHES : FLOW_HOLDS,
                                    direction == FLOW_DOWN ? *node : other,
                                    direction == FLOW_DOWN ? other : *node,
                                    .sure = others.items[i].sure});
    }
}

/* Those of `all` that are defined in the node's file; failing that, all of them as guesses. */
static void add_dispatches(Resolver *resolver, const Node *node, Entities all,
                           FlowDirection direction, FlowLinks *links)
{
    File *file = file_open(resolver, node->path, NULL);
    size_t first = links->len;
    for (int is_guess = 0; file && is_guess < 2 && links->len == first; is_guess++)
        for (size_t i = 0; i < all.len && (!is_guess || all.len <= FLOW_MOST_GUESSES); i++) {
            Node other = node_of_entity(resolver, &all.items[i]);
            if (other.sort == NODE_FUNCTION && (is_guess || str_equal(other.path, node->path)))
                scratch_push(viewpoint_begin(resolver, file), links,
                             (FlowLink){FLOW_DISPATCHES, direction == FLOW_DOWN ? *node : other,
                                        direction == FLOW_DOWN ? other : *node, .sure = !is_guess});
        }
}

static void add_constructions(Resolver *resolver, const Node *node, FlowDirection direction,
                              FlowLinks *links)
{
    if (direction == FLOW_DOWN && node->kind == KIND_CLASS)
        add_dispatches(resolver, node, node_unnamed_constructors(resolver, node->name), direction,
                       links);
    if (direction == FLOW_UP && node->kind == KIND_METHOD &&
        node_is_unnamed_constructor(node->name))
        add_dispatches(resolver, node,
                       resolve_name(resolver, (Str){0}, str_after_last(node->scope, ':')),
                       direction, links);
}

FlowLinks flow_at_home(Resolver *resolver, const Node *node, FlowDirection direction)
{
    FlowLinks links = {0};
    if (node->sort == NODE_LOCAL || node->sort == NODE_LAMBDA) {
        add_local(resolver, node, direction, &links);
        return links;
    }
    bool reads_body = direction == FLOW_DOWN || node->sort == NODE_PARAMETER;
    bool has_links = node->sort != NODE_SHARED && (reads_body || node->kind == KIND_METHOD);
    const Entity *entity = has_links ? node_entity(resolver, node) : NULL;
    Sites sites = entity && reads_body ? resolve_sites(resolver, entity) : (Sites){0};
    for (size_t i = 0; i < sites.len; i++)
        if (sites.items[i].role == ROLE_DEFINITION && !sites.items[i].is_elsewhere)
            add_in_definition(resolver, node, &sites.items[i], direction, &links);
    if (entity && entity->kind == KIND_METHOD)
        add_overrides(resolver, node, entity, direction, &links);
    if (entity && entity->tagged)
        add_constructions(resolver, node, direction, &links);
    return links;
}
