/* Expressions, as far as they declare something: lambdas, and the statements within them. */
#include "syntax/c_parser/parser.h"

/* capture = "&"? "..."? name ("=" value | "{" value "}" | "(" value ")")
 *
 * One without a value declares nothing: it is a use of the outer name. */
static void read_capture(Parser *parser, TokenRange item)
{
    const Token *name = item.first + (item.first->type == TOKEN_AMPERSAND);
    name += name->type == TOKEN_ELLIPSIS;
    if (name->type != TOKEN_NAME || (name[1].type != TOKEN_ASSIGN && !token_opens(name + 1)))
        return;
    Decl model = {.kind = KIND_LOCAL,
                  .flags = DECL_CAPTURE,
                  .extent = item,
                  .value = {name + 1 + (name[1].type == TOKEN_ASSIGN), item.end}};
    parser_set_name(&model, name);
    parse_nested_values(parser, parser_add(parser, &model));
}

/* Bounds the look ahead at each `[`, which keeps a long run of them linear. */
static bool brace_is_near(const Token *at)
{
    enum { MOST_STEPS = 100 };
    for (int steps = 0; steps < MOST_STEPS && !token_ends_group(at); steps++, at = token_next(at))
        if (at->type == TOKEN_OPEN_BRACE)
            return true;
    return false;
}

/* `a[i]`, `f()[i]`, `new T<int>[n]`; but a lambda may follow `(void)` or `if (ready)`. */
static bool is_subscript(const Token *square)
{
    const Token *before = square - 1;
    if (before->type == TOKEN_CLOSE_PAREN) {
        const Token *paren = token_partner(before);
        return !token_is_control(paren - 1) && paren[1].type != TOKEN_BUILTIN;
    }
    return before->type == TOKEN_NAME || before->type == TOKEN_CLOSE_SQUARE ||
           before->type == TOKEN_BUILTIN || before->type == TOKEN_OPERATOR ||
           (before->type == TOKEN_GREATER && token_angles_start(before));
}

/* closure = ("(" parameters ")")? function-tail
 *
 * What a lambda and a block share. `model` begins where the captures end. False if no body is
 * there.
 */
static bool read_closure(Parser *parser, Decl *model, const Token *at)
{
    if (at->type == TOKEN_OPEN_PAREN) {
        model->parameters = at;
        at = token_next(at);
    }
    if (!brace_is_near(at))
        return false;
    model->extent.end = parse_function_tail(parser, model, at);
    return model->body && !model->value.first; /* not `c ? a[i](x) : T{}` */
}

/* lambda = "[" captures "]" ("<" template-parameters ">" constraint?)? attributes closure
 *
 * Returns NULL if none starts at `square`. */
static const Token *read_lambda(Parser *parser, const Token *square)
{
    if (is_subscript(square) || square[1].type == TOKEN_OPEN_SQUARE || !parser_can_descend(parser))
        return NULL;
    const Token *at = token_next(square);
    Decl model = {.kind = KIND_FUNCTION, .flags = DECL_LAMBDA, .extent.first = at};
    const Token *after_templates = token_skip_angles(at);
    if (after_templates) {
        model.templates = at - 1;
        at = parse_skip_constraint(after_templates);
    }
    at = parse_skip_attributes(at);
    while (at->type == TOKEN_NAME && token_macro_likeness(at) != LIKENESS_NONE)
        at++; /* `[=] __device__ (int i) {` */
    if (!read_closure(parser, &model, at))
        return NULL;
    OuterScope outer = parse_open_block(parser, square);
    for (TokenRange rest = token_inside(square); rest.first < rest.end;)
        read_capture(parser, token_take_item(&rest, SPLIT_VALUES));
    parser_add(parser, &model);
    return parse_close_block(parser, outer, model.extent.end);
}

/* apple-block = "^" type? "(" parameters ")" "{" statements "}"
 *
 * Returns NULL if none starts at `caret`. */
static const Token *read_apple_block(Parser *parser, const Token *caret)
{
    enum { MOST_TYPE_TOKENS = 6 };
    const Token *at = caret + 1;
    while (at - caret <= MOST_TYPE_TOKENS && (token_is_word(at) || at->type == TOKEN_STAR))
        at++;
    if (at->type != TOKEN_OPEN_PAREN || token_next(at)->type != TOKEN_OPEN_BRACE ||
        caret[-1].type == TOKEN_NAME)
        return NULL;
    Decl model = {.kind = KIND_FUNCTION, .flags = DECL_LAMBDA, .extent.first = at};
    return read_closure(parser, &model, at) ? parser_add(parser, &model)->extent.end : NULL;
}

/* `({ int t = a; t; })`, or `RETRY(3, if (run()) break)`. */
static bool holds_statements(const Token *opener)
{
    if (opener->type == TOKEN_OPEN_SQUARE)
        return false;
    return (opener->flags & TOKEN_HOLDS_SEMICOLON) ||
           (opener[1].type >= TOKEN_IF && opener[1].type <= TOKEN_DO);
}

/* values = (lambda | apple-block | block | requirements | token)* */
void parse_values(Parser *parser, TokenRange tokens)
{
    for (const Token *at = tokens.first; at < tokens.end;) {
        const Token *next = NULL;
        if (at->type == TOKEN_OPEN_SQUARE)
            next = read_lambda(parser, at);
        else if (token_opens(at) && holds_statements(at))
            next = parse_block(parser, at);
        else if (at->type == TOKEN_NAME && token_opens(at + 1))
            next = parse_requirements(parser, at);
        else if (token_is_caret(at))
            next = read_apple_block(parser, at);
        at = next ? next : at + 1;
    }
}

void parse_nested_values(Parser *parser, Decl *decl)
{
    if (!decl->value.first || !parser_can_descend(parser))
        return;
    OuterScope outer = parser_enter(parser, decl, CONTEXT_BLOCK);
    parse_values(parser, decl->value);
    parser_leave(parser, outer);
}
