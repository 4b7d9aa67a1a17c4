#include "syntax/c_parser/macro.h"

#include "syntax/c_parser/parse.h"

int macro_parameter_index(const Decl *macro, const Token *token)
{
    for (size_t i = 0; token_is_word(token) && i < macro->children.len; i++) {
        const Decl *parameter = macro->children.items[i];
        if (parameter->hash == token->value && str_equal(parameter->name, token_text(token)))
            return (int)i;
    }
    return -1;
}

const Token *macro_argument_name(TokenRange argument)
{
    const Token *name = argument.first;
    if (name < argument.end && token_is_word(name) && argument.end[-1].type == TOKEN_CLOSE_PAREN) {
        const Token *function = token_partner(argument.end - 1) - 1;
        bool has_type =
            function > name && (token_is_word(function - 1) || function[-1].type == TOKEN_STAR);
        return has_type && function->type == TOKEN_NAME ? function : NULL;
    }
    while (name < argument.end && name->type == TOKEN_STAR)
        name++;
    if (name >= argument.end || (!token_is_word(name) && name->type != TOKEN_NUMBER))
        return NULL;
    return name + 1 == argument.end || name[1].type == TOKEN_OPEN_SQUARE ? name : NULL;
}

bool macro_is_list(const Decl *macro)
{
    size_t entries = 0;
    for (const Token *at = macro->value.first; at < macro->value.end; at = token_next(at)) {
        if (at->type != TOKEN_NAME && at->type != TOKEN_OPEN_PAREN && at->type != TOKEN_COMMA)
            return false;
        entries +=
            at->type == TOKEN_OPEN_PAREN && at[-1].type == TOKEN_NAME && at > macro->value.first;
    }
    return entries >= 2;
}

const Token *macro_alias_target(const Decl *macro)
{
    TokenRange path = macro->value;
    if (path.first->type == TOKEN_OPEN_PAREN && token_next(path.first) == path.end)
        path = token_inside(path.first);
    if (macro->parameters || path.first >= path.end || path.first->type != TOKEN_NAME)
        return NULL;
    const Token *name = path.first;
    for (const Token *at = name + 1; at < path.end; at = token_next(at)) {
        if (token_is_access(at) && at[1].type == TOKEN_NAME)
            name = ++at;
        else if (at->type != TOKEN_OPEN_SQUARE)
            return NULL;
    }
    bool is_itself = name == path.first && str_equal(token_text(name), macro->name);
    return name + 1 == path.end && !is_itself ? name : NULL;
}

static void gather_declarations(const Decl *macro, const Decl *scope, Decls *out)
{
    for (size_t i = 0; i < scope->children.len; i++) {
        Decl *decl = scope->children.items[i];
        const Token *name = decl->name_token;
        if (decl->kind == KIND_NONE || decl->kind == KIND_USING || decl->kind == KIND_LOCAL)
            continue;
        if (name && name->type == TOKEN_NAME && name[1].type != TOKEN_PASTE && !decl->qualifier &&
            macro_parameter_index(macro, name) < 0)
            vec_push(out, decl);
        if (decl->kind == KIND_ENUM || decl->kind == KIND_NAMESPACE)
            gather_declarations(macro, decl, out);
    }
}

void macro_declarations(Decl *macro, Decls *out)
{
    const Token *first = macro->value.first;
    if (!token_is_word(first) || token_is_control(first))
        return;
    Unit *unit = macro->unit;
    uint64_t key = (uintptr_t)&macro->value;
    Decl *scope = map_get(&unit->opened, key);
    if (!scope) {
        scope = parse_tokens(unit, unit->root, macro->value, PARSE_DECLARATIONS);
        map_put(&unit->opened, key, scope);
    }
    gather_declarations(macro, scope, out);
}

Str macro_origin(const Token *token)
{
    Str origin = token_text(token);
    if (token->flags & TOKEN_PASTED)
        memcpy(&origin, token->text - sizeof origin, sizeof origin);
    return origin;
}
