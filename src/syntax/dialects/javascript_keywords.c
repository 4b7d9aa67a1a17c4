#include "syntax/dialects/javascript_keywords.h"

/* A modifier stands before what it modifies, on the same line. */
static bool modifies_word(const Scopes *scopes, uint32_t at)
{
    const Lexeme *next = scopes_lexeme(scopes, at + 1);
    bool is_operator = scopes_is(scopes, at + 1, "as in of instanceof satisfies") &&
                       !scopes_is(scopes, at + 2, "( < : ?");
    return !next->starts_line && !is_operator &&
           (lexeme_is_word(next) || next->kind == SPAN_STRING || scopes_is(scopes, at + 1, "#"));
}

bool javascript_keywords_is_name(const Scopes *scopes, uint32_t at)
{
    const Lexeme *own = scopes_lexeme(scopes, at);
    const Lexeme *before = scopes_lexeme(scopes, at - 1);
    const Lexeme *next = scopes_lexeme(scopes, at + 1);
    if (scopes_is(scopes, at, "of"))
        return !scopes_is(scopes, own->bracket - 1, "for await") ||
               !(before->closes || before->kind == SPAN_NAME);
    if (!scopes_is(scopes, at, "abstract async declare namespace readonly") ||
        modifies_word(scopes, at))
        return false;
    if (scopes_is(scopes, at, "async") && scopes_is(scopes, at + 1, "(") && next->opens)
        return !scopes_is(scopes, next->link + 1, "=> :");
    if (scopes_is(scopes, at, "async") && scopes_is(scopes, at + 1, "* <"))
        return false;
    /* `readonly [a, b]`, and not `readonly(state)` */
    return !next->opens || next->offset == own->offset + own->length ||
           scopes_is(scopes, at, "namespace");
}
