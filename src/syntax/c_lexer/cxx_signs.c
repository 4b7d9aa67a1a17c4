#include "syntax/c_lexer/cxx_signs.h"

/* `class name`, `virtual void`; and not `struct class name`, `int *class attribute` or `@class
 * name`. */
static bool leads_declaration(const Token *keyword)
{
    const Token *before = keyword - 1;
    return token_is_word(keyword + 1) && before->type != TOKEN_STAR &&
           before->type != TOKEN_OTHER &&
           (!token_is_word(before) || before->type == TOKEN_ENUM || before->type == TOKEN_STATIC ||
            (before->type == TOKEN_NAME && token_starts_line(keyword)));
}

/* `a::b`; and not C's `[[gnu::cold]]` or `asm("nop" :: "r"(x))`. */
static bool joins_names(const Token *scope)
{
    if ((scope[-1].type != TOKEN_NAME && scope[-1].type != TOKEN_GREATER) ||
        (scope[1].type != TOKEN_NAME && scope[1].type != TOKEN_TILDE &&
         scope[1].type != TOKEN_OPERATOR))
        return false;
    return scope[-2].type != TOKEN_OPEN_SQUARE &&
           (scope[-2].type != TOKEN_COMMA || scope[-2].value == 0 ||
            (scope - 2 - scope[-2].value)->type != TOKEN_OPEN_SQUARE);
}

/* `const T &name`, `int &name`, `void f(T &name`. */
static bool marks_reference(const Token *mark)
{
    if (mark[-1].type == TOKEN_BUILTIN || mark[-1].type == TOKEN_CONST)
        return mark[1].type == TOKEN_NAME;
    if (mark[-1].type != TOKEN_NAME || mark[-2].type == TOKEN_CONST)
        return mark[-1].type == TOKEN_NAME;
    return mark[-2].type == TOKEN_OPEN_PAREN && mark[-3].type == TOKEN_NAME &&
           token_is_word(mark - 4) && mark[1].type == TOKEN_NAME &&
           token_touches_next(mark - 1) != token_touches_next(mark);
}

/* `int size();` or `int size(T t) {` among the members. */
static bool holds_method(const Token *brace)
{
    for (const Token *at = brace + 1; !token_closes(at); at = token_next(at))
        if (at->type == TOKEN_OPEN_PAREN && at[-1].type == TOKEN_NAME &&
            (token_is_word(at - 2) || at[-2].type == TOKEN_STAR) &&
            (at->value == 1 || token_next(at)->type == TOKEN_OPEN_BRACE) &&
            token_macro_likeness(at - 1) == LIKENESS_NONE)
            return true;
    return false;
}

static bool is_sign(const Token *token)
{
    const Token *next = token + 1;
    switch (token->type) {
    case TOKEN_SCOPE:
        return joins_names(token);
    case TOKEN_NAMESPACE:
        return !token_is_record_key(token - 1) && token[-1].type != TOKEN_STAR &&
               (next->type == TOKEN_OPEN_BRACE || next->type == TOKEN_CLASS ||
                next->type == TOKEN_NAME);
    case TOKEN_CLASS:
    case TOKEN_USING:
    case TOKEN_VIRTUAL:
        return leads_declaration(token);
    case TOKEN_CXX_MODIFIER: /* C has `constexpr int size = 4;`, but no such functions */
        return leads_declaration(token) &&
               (next[1].type == TOKEN_OPEN_PAREN ||
                (next[1].type == TOKEN_NAME && next[2].type == TOKEN_OPEN_PAREN));
    case TOKEN_TEMPLATE:
        return next->type == TOKEN_LESS;
    case TOKEN_ACCESS: /* `public:` and `: public Base`, but not the bit-field `private : 1` */
        return (next->type == TOKEN_COLON && next[1].type != TOKEN_NUMBER) ||
               (token[-1].type == TOKEN_COLON && token_is_word(next));
    case TOKEN_OPERATOR: /* `operator==(`, `operator[](` */
        return (next->type > TOKEN_COMMA && next->type < TOKEN_NAME &&
                next[1].type == TOKEN_OPEN_PAREN && token_is_word(next + 2)) ||
               (token_opens(next) && next->value == 1 && next[2].type == TOKEN_OPEN_PAREN);
    case TOKEN_STRUCT: /* `struct derived : base` */
        return next->type == TOKEN_NAME &&
               (next[1].type == TOKEN_COLON ||
                (next[1].type == TOKEN_OPEN_BRACE && holds_method(next + 1)));
    case TOKEN_CONST: /* `int size() const {` */
        return token[-1].type == TOKEN_CLOSE_PAREN &&
               (next->type == TOKEN_OPEN_BRACE || next->type == TOKEN_SEMICOLON);
    case TOKEN_AMPERSAND:
        return marks_reference(token);
    default:
        return false;
    }
}

/* `#include <vector>`: the headers of C have an extension. */
static bool includes_cxx_library(const Directive *line)
{
    return line->type == DIRECTIVE_INCLUDE && line->subject.len && line->subject.ptr[-1] == '<' &&
           !memchr(line->subject.ptr, '.', line->subject.len);
}

static bool is_guarded(const Directives *directives, const char *position)
{
    enum { MOST_LEVELS = 16 };
    const Directive *arm = directives_arm_at(directives, position);
    for (int level = 0; arm && level < MOST_LEVELS;
         level++, arm = directives_outer_arm(directives, arm))
        if (str_contains(arm->subject, STR("cplusplus")) || str_equal(arm->subject, STR("0")) ||
            str_contains(directives->items[arm->group].subject, STR("cplusplus")))
            return true;
    return false;
}

CxxSigns cxx_signs_find(TokenRange tokens, const Directives *directives)
{
    CxxSigns found = CXX_NOWHERE;
    for (const Token *token = tokens.first; token < tokens.end; token++) {
        if (!is_sign(token))
            continue;
        if (!is_guarded(directives, token->text))
            return CXX_REQUIRED;
        found = CXX_GUARDED;
    }
    vec_each (const Directive, line, directives)
        if (includes_cxx_library(line) && !is_guarded(directives, line->text.ptr))
            return CXX_REQUIRED;
    return found;
}

void cxx_signs_demote_keywords(TokenRange tokens)
{
    for (Token *token = (Token *)tokens.first; token < tokens.end; token++) {
        bool is_operator_word = token->type > TOKEN_COMMA && token->type < TOKEN_NAME &&
                                str_is_name_byte((unsigned char)token->text[0]);
        if (token->type >= TOKEN_CLASS || is_operator_word)
            token->type = TOKEN_NAME;
    }
}
