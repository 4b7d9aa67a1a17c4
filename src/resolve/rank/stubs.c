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

/* It goes by the text, so that no body is parsed for a tie. */
static bool is_stub_body(const Token *brace)
{
    Str inside = str_trim((Str){brace->text + 1, (size_t)(brace[1].text - brace->text - 1)});
    return inside.len == 0 ||
           (inside.len <= LONGEST_STUB_BYTES && str_starts_with(inside, STR("return")) &&
            !str_contains(inside, STR("(")) && !str_contains(inside, STR("->")));
}

bool stubs_is_stub(const Decl *decl)
{
    if (decl->kind == KIND_MACRO)
        return is_stub_macro(decl);
    if (decl->kind == KIND_VARIABLE)
        return decl->qualifier && !decl->value.first;
    return kind_is_function(decl->kind) && decl->body && (decl->body->flags & TOKEN_FOLDED) &&
           is_stub_body(decl->body);
}
