#include "resolve/relations/fates.h"

#include "resolve/c/expression.h"
#include "resolve/c/owners.h"
#include "resolve/macros/expansions.h"
#include "resolve/macros/in_force.h"
#include "resolve/rank/stubs.h"
#include "syntax/c_lexer/usage.h"

enum { MOST_LAYERS = 24, MOST_GROWTH = 200 };

Spot fates_spot(Decl *scope, const Token *token)
{
    while (scope->parent && !token_range_holds(scope->extent, token))
        scope = scope->parent;
    return unit_descend(scope, token);
}

/* `#define read(fd) read(fd, 0)` does not expand twice. */
static bool is_own_name(const MacroLayer *layer, const Decl *macro, const Token *name)
{
    for (; layer; layer = layer->use.layer)
        for (const Token *at = macro->value.first; layer->macro == macro && at < macro->value.end;
             at++)
            if (at->text == name->text)
                return true;
    return false;
}

/* A macro that pastes or counts its arguments needs them expanded first. */
static bool needs_whole_expansion(const Decl *macro)
{
    bool pastes = false;
    for (const Token *at = macro->value.first; at < macro->value.end; at++)
        pastes |= at->type == TOKEN_PASTE;
    return macro->parameters && (pastes || (macro->flags & DECL_VARIADIC));
}

static bool declares(Spot spot)
{
    return (spot.scope->flags & DECL_INVOCATION) && spot.scope->name_token == spot.token &&
           !decl_is_local(spot.scope) && !file_is_expanded(spot.scope);
}

const MacroLayer *fates_expand(Viewpoint *view, const MacroLayer *outer, Spot spot)
{
    MacroLayer layer = {{outer, spot.scope, spot.token, spot.token + 1},
                        .depth = outer ? outer->depth + 1 : 1};
    if (spot.token->type != TOKEN_NAME || (spot.token->flags & TOKEN_PAINTED))
        return NULL;
    if (declares(spot)) {
        DeclList scopes = expansions_of(view, spot.scope);
        layer.block = scopes.len ? scopes.items[0] : NULL;
        layer.use.end = spot.scope->extent.end;
    } else {
        Matches macros = in_force_invoked(view, spot, false);
        layer.macro = macros.len ? macros.items[0].decl : NULL;
        if (!layer.macro || stubs_names_itself(layer.macro) ||
            is_own_name(outer, layer.macro, spot.token) ||
            (layer.macro->parameters && spot.token[1].type != TOKEN_OPEN_PAREN))
            return NULL;
        layer.use.end = layer.macro->parameters ? token_past_call(spot.token) : spot.token + 1;
        layer.block = needs_whole_expansion(layer.macro)
                          ? expansions_statements(view, spot)
                          : expansions_substitute(view, spot, layer.macro);
    }
    if (layer.block && layer.depth > MOST_LAYERS) {
        limits_meet(view->resolver, LIMIT_BIT(LIMIT_WORK));
        return NULL;
    }
    return layer.block ? arena_copy(view->scratch, &layer, sizeof layer) : NULL;
}

/* Does the `(` begin the arguments of a call? */
static bool opens_call(const Token *paren)
{
    const Token *before = paren - 1;
    if (before->type == TOKEN_CLOSE_PAREN)
        return !usage_is_cast(token_partner(before)) &&
               !token_is_control(token_partner(before) - 1);
    if (before->type == TOKEN_GREATER)
        return token_angles_start(before) != NULL;
    return before->type == TOKEN_NAME || before->type == TOKEN_CLOSE_SQUARE;
}

/* The `f` of `f(` and `f<T>(`; else the token before the bracket. */
static const Token *name_before(const Token *opener)
{
    const Token *less = opener[-1].type == TOKEN_GREATER ? token_angles_start(opener - 1) : NULL;
    return (less ? less : opener) - 1;
}

/* `static_cast<T>(f)` and `std::move(f)` are still f. */
static bool only_converts(const Token *name)
{
    return usage_is_cast_keyword(name) ||
           (name[-1].type == TOKEN_SCOPE && token_spells(name - 2, "std") &&
            str_list_has("move forward ref cref bind bind_front mem_fn function",
                         token_text(name)));
}

static bool ends_value(const Token *token)
{
    return token_ends_statement(token) || token->type == TOKEN_COMMA;
}

static bool begins_value(const Token *before)
{
    return before->type == TOKEN_END || token_opens(before) || before->type == TOKEN_COMMA ||
           before->type == TOKEN_SEMICOLON || before->type == TOKEN_ASSIGN ||
           token_is_control(before);
}

/* From `f` to all of `on ? f : g`. */
static bool grow_to_choice(FlowValue *value)
{
    const Token *first = value->first;
    const Token *end = value->end;
    bool is_arm = first[-1].type == TOKEN_QUESTION || first[-1].type == TOKEN_COLON;
    bool is_choice = end->type == TOKEN_QUESTION && end[1].type == TOKEN_COLON;
    if (!is_choice && !(is_arm && (ends_value(end) || end->type == TOKEN_COLON)))
        return false;
    while (!begins_value(first - 1)) {
        first = token_closes(first - 1) ? token_partner(first - 1) : first - 1;
        is_choice |= first->type == TOKEN_QUESTION;
    }
    while (!ends_value(end))
        end = token_next(end);
    if (is_choice)
        *value = (FlowValue){value->layer, value->scope, first, end};
    return is_choice;
}

/* To `(f)`, `(check(), f)`, `({ check(); f; })` and `std::move(f)`. */
static bool grow_to_brackets(FlowValue *value)
{
    const Token *before = value->first - 1;
    const Token *end = value->end;
    if (end->type == TOKEN_SEMICOLON && end[1].type == TOKEN_CLOSE_BRACE &&
        end[2].type == TOKEN_CLOSE_PAREN && token_partner(end + 2) + 1 == token_partner(end + 1) &&
        (before->type == TOKEN_SEMICOLON || before->type == TOKEN_OPEN_BRACE ||
         before->type == TOKEN_CLOSE_BRACE))
        end += 2;
    else if (before->type != TOKEN_OPEN_PAREN && before->type != TOKEN_COMMA)
        return false;
    const Token *paren = end->type == TOKEN_CLOSE_PAREN ? token_partner(end) : NULL;
    if (before->type == TOKEN_OPEN_PAREN && ends_value(end) && only_converts(name_before(before))) {
        value->first = usage_chain_start(name_before(before));
        value->end = token_next(before);
        return true;
    }
    bool follows_keyword = paren && token_is_keyword(paren - 1) && paren[-1].type != TOKEN_RETURN &&
                           paren[-1].type != TOKEN_ELSE;
    if (!paren || opens_call(paren) || follows_keyword)
        return false;
    value->first = paren;
    value->end = end + 1;
    return true;
}

/* To the use of the macro that it is all of, or to the braces that were read apart. */
static bool grow_past_edge(FlowValue *value)
{
    if (value->first[-1].type != TOKEN_END || value->end->type != TOKEN_END)
        return false;
    if (value->layer && token_range_holds(value->layer->block->extent, value->first)) {
        *value = value->layer->use;
        value->first = usage_chain_start(value->first);
        return true;
    }
    Decl *block = value->scope;
    while (block && !(block->anchor && block->extent.first == value->first))
        block = block->parent;
    if (block)
        *value = (FlowValue){value->layer, block->parent, block->anchor, token_next(block->anchor)};
    return block != NULL;
}

static bool grow_once(FlowValue *value)
{
    const Token *before = value->first - 1;
    if (value->end->type == TOKEN_OPEN_SQUARE)
        value->end = token_next(value->end);
    else if (value->end->type == TOKEN_OPEN_PAREN || token_is_access(value->end))
        return false;
    else if (before->type == TOKEN_STAR && token_is_access(before - 1))
        value->first = usage_chain_start(before - 2); /* `object.*method` */
    else if (before->type == TOKEN_STAR || before->type == TOKEN_AMPERSAND)
        value->first--;
    else if (before->type == TOKEN_CLOSE_PAREN && (!token_is_word(token_partner(before) - 1) ||
                                                   token_partner(before)[-1].type == TOKEN_RETURN))
        value->first = token_partner(before); /* a cast */
    else
        return grow_to_choice(value) || grow_to_brackets(value) || grow_past_edge(value);
    return true;
}

/* The name that `*(p->table[i])` or `FIELD(p)` writes, given its last token. */
static Spot name_written(Viewpoint *view, const MacroLayer *layer, Decl *scope, const Token *last)
{
    while (last->type == TOKEN_CLOSE_PAREN || last->type == TOKEN_CLOSE_SQUARE) {
        const Token *before = token_partner(last) - 1;
        if (last->type == TOKEN_CLOSE_SQUARE) {
            last = before;
        } else if (before->type != TOKEN_NAME) {
            last--;
        } else {
            layer = fates_expand(view, layer, fates_spot(scope, before));
            if (!layer || layer->block->extent.first == layer->block->extent.end)
                return (Spot){0};
            scope = layer->block;
            last = scope->extent.end - 1;
        }
    }
    return last->type == TOKEN_NAME ? fates_spot(scope, last) : (Spot){0};
}

/* The bracket around an item, which a macro may have brought. `item` moves out to that use. */
static const Token *opener_of(FlowValue *item)
{
    const Token *opener = token_enclosing(item->first);
    while (!opener && item->layer) {
        *item = item->layer->use;
        opener = token_enclosing(item->first);
    }
    return opener;
}

/* With those that macros bring. SIZE_MAX if a designator stands among the tokens. */
static size_t count_commas(Viewpoint *view, FlowValue tokens)
{
    size_t count = 0;
    for (const Token *at = tokens.first; at < tokens.end; at = token_next(at)) {
        if (at->type == TOKEN_DOT && (at == tokens.first || at[-1].type == TOKEN_COMMA))
            return SIZE_MAX;
        const Token *after_angles = at->type == TOKEN_LESS ? token_skip_call_angles(at) : NULL;
        if (after_angles && tokens.scope->unit->is_cxx)
            at = after_angles;
        const MacroLayer *layer =
            at->type == TOKEN_NAME && limits_spend(view, 1)
                ? fates_expand(view, tokens.layer, fates_spot(tokens.scope, at))
                : NULL;
        size_t more =
            layer ? count_commas(view, (FlowValue){layer, layer->block, layer->block->extent.first,
                                                   layer->block->extent.end})
                  : at->type == TOKEN_COMMA;
        if (more == SIZE_MAX)
            return SIZE_MAX;
        count += more;
    }
    return count;
}

size_t fates_item_number(Viewpoint *view, FlowValue item)
{
    for (size_t number = 0;; item = item.layer->use) {
        const Token *opener = token_enclosing(item.first);
        if (!opener && !item.layer)
            return SIZE_MAX;
        const Token *first = opener ? opener + 1 : item.layer->block->extent.first;
        size_t more = count_commas(view, (FlowValue){item.layer, item.scope, first, item.first});
        if (more == SIZE_MAX || opener)
            return more == SIZE_MAX ? SIZE_MAX : number + more;
        number += more;
    }
}

static void add(Fates *fates, Fate fate)
{
    if (fates->len < sizeof fates->items / sizeof *fates->items)
        fates->items[fates->len++] = fate;
}

/* The variable that is declared with this value. */
static Decl *initialised_by(FlowValue value)
{
    Decl *decl = fates_spot(value.scope, value.first - 1).scope;
    bool is_variable = decl->kind == KIND_VARIABLE || decl->kind == KIND_LOCAL ||
                       decl->kind == KIND_MEMBER || decl->kind == KIND_ARGUMENT;
    return is_variable && decl->value.first == value.first ? decl : NULL;
}

/* Each of the next two returns whether the value goes on, as what it has then become. */
static bool settle_item(Viewpoint *view, FlowValue *value, Fates *fates)
{
    FlowValue outer = *value;
    const Token *opener = opener_of(&outer);
    if (!opener || opener->type == TOKEN_OPEN_SQUARE || (opener->flags & TOKEN_HOLDS_SEMICOLON))
        return false;
    const Token *name = name_before(opener);
    Spot brace = fates_spot(outer.scope, opener);
    bool is_initialiser =
        kind_is_function(brace.scope->kind) && token_range_holds(brace.scope->value, opener);
    if (opener->type == TOKEN_OPEN_PAREN || (is_initialiser && name->type == TOKEN_NAME)) {
        if (name->type == TOKEN_NAME)
            add(fates, (Fate){FATE_PASSED, fates_spot(outer.scope, name), .value = *value});
        return false;
    }
    Type whole = expression_initialised(view, brace);
    if (whole.form == TYPE_RECORD && !whole.pointers && !whole.is_callable) {
        Decl *field = expression_field(whole.decl, fates_item_number(view, *value));
        if (field)
            add(fates, (Fate){FATE_STORED, .decl = field, .value = *value});
        return false;
    }
    /* An array holds what its elements hold. */
    *value = (FlowValue){outer.layer, outer.scope, opener, token_next(opener)};
    return true;
}

static bool settle(Viewpoint *view, FlowValue *value, Fates *fates)
{
    const Token *before = value->first - 1;
    if (value->end->type == TOKEN_OPEN_PAREN) {
        add(fates, (Fate){FATE_CALLED, {value->scope, value->end}, .value = *value});
        return false;
    }
    if (!ends_value(value->end))
        return false;
    Decl *decl = before->type == TOKEN_END ? NULL : initialised_by(*value);
    if (decl) {
        add(fates, (Fate){FATE_STORED, .decl = decl, .value = *value});
    } else if (before->type == TOKEN_RETURN) {
        decl = owners_function(view, fates_spot(value->scope, before));
        if (decl)
            add(fates, (Fate){FATE_RETURNED, .decl = decl, .value = *value});
    } else if (before->type == TOKEN_ASSIGN && before[-1].type != TOKEN_END) {
        Spot name = name_written(view, value->layer, value->scope, before - 1);
        value->first = usage_chain_start(before - 1);
        if (name.token)
            add(fates, (Fate){FATE_ASSIGNED, name, .value = *value});
        /* `[BUSY] = f` is an item like any other, and `.run = f` is no more than it says. */
        return value->first->type != TOKEN_DOT;
    } else if (before->type == TOKEN_END || before->type == TOKEN_COMMA || token_opens(before)) {
        return value->end->type != TOKEN_SEMICOLON && settle_item(view, value, fates);
    }
    return false;
}

Fates fates_of(Viewpoint *view, FlowValue value)
{
    Fates fates;
    fates.len = 0;
    for (int i = 0; i < MOST_GROWTH && (grow_once(&value) || settle(view, &value, &fates)); i++)
        continue;
    return fates;
}
