#include "resolve/rank/stubs.h"

enum { LONGEST_STUB_BYTES = 40 };

bool stubs_names_itself(const Decl *macro)
{
    return !macro->parameters && macro->value.first + 1 == macro->value.end &&
           str_equal(token_text(macro->value.first), macro->name);
}

/* `#define on 1` is a value, while `#define on() 1` stands in for code. */
static bool is_stub_macro(const Decl *macro)
{
    if (macro->value.first + 1 == macro->value.end)
        return macro->parameters || stubs_names_itself(macro);
    for (const Token *at = macro->value.first; at < macro->value.end; at++)
        if (at->type == TOKEN_NAME)
            return false;
    return true;
}

/* `0`, `NULL`, `-ENODEV` or `false`. */
static bool is_constant(Str value)
{
    if (str_list_has("true; false; nullptr;", value))
        return true;
    for (size_t i = 0; i < value.len; i++)
        if (value.ptr[i] >= 'a')
            return false;
    return true;
}

/* It goes by the text, so that no body is parsed for a tie. A header's stub may also hand back its
 * parameter. */
static bool is_stub_body(const Decl *function)
{
    const Token *brace = function->body;
    Str inside = str_trim((Str){brace->text + 1, (size_t)(brace[1].text - brace->text - 1)});
    Str value = str_trim(str_without_prefix(inside, STR("return")));
    if (inside.len > LONGEST_STUB_BYTES || value.len == inside.len)
        return inside.len == 0;
    return !str_contains(value, STR("(")) && !str_contains(value, STR("->")) &&
           ((function->flags & DECL_STATIC) || is_constant(value));
}

bool stubs_is_stub(const Decl *decl)
{
    if (decl->kind == KIND_MACRO)
        return is_stub_macro(decl);
    if (decl->kind == KIND_VARIABLE)
        return decl->qualifier && !decl->value.first;
    return kind_is_function(decl->kind) && decl->body && (decl->body->flags & TOKEN_FOLDED) &&
           is_stub_body(decl);
}
