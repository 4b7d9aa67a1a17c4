#include "resolve/macros/bodies.h"

#include "resolve/macros/in_force.h"
#include "resolve/macros/libraries.h"
#include "syntax/c_lexer/usage.h"
#include "syntax/c_parser/macro.h"

bool bodies_is_attribute(Viewpoint *view, Spot name)
{
    if (!limits_enter(view))
        return false;
    /* A build often includes the header that defines these by a flag, so any header counts. */
    Matches macros = in_force_invoked(view, name, true);
    bool found = false;
    for (size_t i = 0; i < macros.len && !found; i++) {
        Decl *macro = macros.items[i].decl;
        const Token *first = macro->value.first;
        found =
            first == macro->value.end || first->type == TOKEN_ATTRIBUTE ||
            (first->type == TOKEN_NAME && bodies_is_attribute(view, unit_descend(macro, first)));
    }
    limits_leave(view);
    return found;
}

static bool passes_name(const Token *paren, Str name)
{
    TokenRange inside = paren->type == TOKEN_OPEN_PAREN ? token_inside(paren) : (TokenRange){0};
    for (const Token *at = inside.first; at < inside.end; at = token_next(at))
        if (str_equal(token_text(at), name))
            return true;
    return false;
}

bool bodies_may_declare(Viewpoint *view, Spot use, Str name)
{
    Matches macros = in_force_invoked(view, use, false);
    const Decl *library = macros.len ? NULL : libraries_macro(view, token_text(use.token));
    for (const Token *at = library ? library->value.first : NULL; at && at < library->value.end;
         at++)
        if (str_equal(token_text(at), name))
            return true;
    if (macros.len == 0 || !limits_enter(view))
        return false;
    Decl *macro = macros.items[0].decl;
    bool found = false;
    for (const Token *at = macro->value.first; at < macro->value.end && !found;
         at = token_next(at)) {
        bool begins_statement = at == macro->value.first || at[-1].type == TOKEN_SEMICOLON;
        /* `for (Item *it = first; ...)` */
        if (at[-1].type == TOKEN_FOR && at->type == TOKEN_OPEN_PAREN)
            for (const Token *in = at + 1; !token_ends_statement(in); in = token_next(in))
                found |= str_equal(token_text(in), name);
        found |= at->type == TOKEN_NAME &&
                 (str_equal(token_text(at), name) ||
                  (begins_statement && (passes_name(at + 1, name) ||
                                        bodies_may_declare(view, unit_descend(macro, at), name))));
    }
    limits_leave(view);
    return found;
}

static bool is_selected(const Token *token)
{
    return token_is_access(token - 1) || token[-1].type == TOKEN_SCOPE ||
           token[-1].type == TOKEN_GOTO || token_is_record_key(token - 1) ||
           usage_offsetof_type(token).first;
}

/* What a macro does with the parameter at `spot` in its body. */
static unsigned use_at(Viewpoint *view, Spot spot)
{
    const Token *token = spot.token;
    if (token[-1].type == TOKEN_HASH || token[-1].type == TOKEN_PASTE ||
        token[1].type == TOKEN_PASTE)
        return 0;
    Usage usage = usage_of(token);
    unsigned use = ARGUMENT_EVALUATED;
    use |= usage.is_written ? ARGUMENT_WRITTEN : 0;
    if (spot.scope->name_token == token && spot.scope->kind != KIND_NONE)
        use |= ARGUMENT_DECLARED;
    else if (usage.is_called && spot.scope->type != token)
        use |= ARGUMENT_CALLED;
    if (is_selected(token))
        return use | ARGUMENT_SELECTED;
    if (usage.is_address)
        return use | (usage.call ? ARGUMENT_MAY_BE_WRITTEN : 0);
    unsigned inner =
        usage.call ? bodies_argument_use(view, (Spot){spot.scope, usage.call}, token) : 0;
    if (inner)
        return (use & ~(unsigned)ARGUMENT_EVALUATED) | inner;
    /* `member.field` and `member[0]` select as their first name does. */
    bool begins_operand = token[-1].type <= TOKEN_COMMA;
    const Token *paren = begins_operand ? token_enclosing(token) : NULL;
    if (paren && paren != usage.call)
        use |= bodies_argument_use(view, (Spot){spot.scope, paren}, token) & ARGUMENT_SELECTED;
    return use;
}

/* It is worked out as the macro's own file sees things, and so can be kept with that file. */
static unsigned parameter_use(Viewpoint *view, Decl *macro, size_t index)
{
    File *file = file_of(macro);
    uint64_t key = map_key((uintptr_t)macro, index);
    const unsigned *noted = map_get(&file->parameter_uses, key);
    if (noted || !limits_enter(view))
        return noted ? *noted : ARGUMENT_EVALUATED;
    unsigned *use = arena_new(&file->arena, unsigned, 1);
    map_put(&file->parameter_uses, key, use);
    unsigned found = 0;
    for (const Token *at = macro->value.first; at < macro->value.end; at++)
        if (macro_parameter_index(macro, at) == (int)index)
            found |= use_at(viewpoint_from(view, file), unit_descend(macro, at));
    *use = found;
    limits_leave(view);
    return found;
}

unsigned bodies_argument_use(Viewpoint *view, Spot paren, const Token *token)
{
    if (paren.token->type != TOKEN_OPEN_PAREN || paren.token[-1].type != TOKEN_NAME)
        return 0;
    Spot name = {paren.scope, paren.token - 1};
    Matches macros = in_force_invoked(view, name, !in_force_place(name).position);
    unsigned use = 0;
    for (size_t i = 0; i < macros.len; i++) {
        Decl *macro = macros.items[i].decl;
        if (macro->children.len == 0)
            continue;
        size_t index = token_item_index(paren.token, token, SPLIT_MACRO);
        if (index >= macro->children.len)
            index = macro->children.len - 1;
        use |= ARGUMENT_OF_MACRO | parameter_use(view, macro, index);
    }
    return use;
}

bool bodies_is_prefixed_call(Viewpoint *view, Decl *local)
{
    return local->kind == KIND_LOCAL && local->type && local->type + 1 == local->name_token &&
           local->type->type == TOKEN_NAME && local->name_token[1].type == TOKEN_OPEN_PAREN &&
           bodies_is_attribute(view, (Spot){local, local->type});
}
