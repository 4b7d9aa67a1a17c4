/* The constraints of C++20. The lexer leaves `requires` a name, since older code uses it as one. */
#include "syntax/c_parser/parser.h"

static bool is_requires(const Token *token)
{
    return token->type == TOKEN_NAME && token_spells(token, "requires");
}

/* The `{` of the expression `requires (parameters) {` or `requires {` at `at`, or NULL. */
static const Token *requirements_of(const Token *at)
{
    const Token *brace = is_requires(at) ? token_past_call(at) : NULL;
    return brace && brace->type == TOKEN_OPEN_BRACE ? brace : NULL;
}

/* operand = "!"* (requirements | "(" value ")" | "decltype" "(" value ")" ("::" word)? | word) */
static const Token *skip_operand(const Token *at)
{
    while (at->type == TOKEN_NOT)
        at++;
    const Token *brace = requirements_of(at);
    if (brace || at->type == TOKEN_OPEN_PAREN)
        return token_next(brace ? brace : at);
    if (at->type == TOKEN_TYPEOF) {
        at = token_past_call(at);
        return at->type == TOKEN_SCOPE ? parse_word(at).end : at;
    }
    if (at->type != TOKEN_NAME && at->type != TOKEN_SCOPE)
        return at;
    /* A call needs parentheses around it here, unless it is of a macro or a built-in. */
    Word word = parse_word(at);
    bool is_call = word.call == at + 1 && token_macro_likeness(at) != LIKENESS_NONE;
    return is_call ? token_next(word.call) : word.end;
}

static bool joins_operands(const Token *token)
{
    return token->type == TOKEN_AND || token_spells(token, "||") || token_spells(token, "or");
}

/* constraint = "requires" operand (("&&" | "||") operand)* */
const Token *parse_skip_constraint(const Token *at)
{
    if (!is_requires(at))
        return at;
    do
        at = skip_operand(at + 1);
    while (joins_operands(at));
    return at;
}

bool parse_opens_requirements(const Decl *scope, const Token *brace)
{
    const Token *first = brace[-1].type == TOKEN_CLOSE_PAREN ? token_partner(brace - 1) : brace;
    /* In `void f() requires (A) {` the brace opens the function's own body. */
    return scope->unit->is_cxx && is_requires(first - 1) &&
           (brace != scope->body || first == scope->parameters);
}

/* requirements = "requires" ("(" parameters ")")? "{" ... "}" */
const Token *parse_requirements(Parser *parser, const Token *at)
{
    const Token *brace = parser->unit->is_cxx ? requirements_of(at) : NULL;
    if (!brace)
        return NULL;
    if (brace > at + 1)
        parser_add(parser, &(Decl){.kind = KIND_FUNCTION,
                                   .flags = DECL_LAMBDA,
                                   .extent = {at + 1, token_next(brace)},
                                   .parameters = at + 1,
                                   .body = brace});
    return token_next(brace);
}
