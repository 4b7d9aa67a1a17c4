/* The use of a macro where a declaration or a statement may stand. What it declares is not known
 * here: the resolver expands it. */
#include "syntax/c_parser/parser.h"

/* A macro may wrap members, as in `group(name, int a; int b;)`. They are the record's own. */
static void read_wrapped_members(Parser *parser, Decl *invocation)
{
    const Token *paren = invocation->parameters;
    const Token *first = paren + 1;
    for (const Token *at = first; !token_ends_statement(at); at = token_next(at))
        if (at->type == TOKEN_COMMA)
            first = at + 1;
    TokenRange members = {first, token_partner(paren)};
    for (const Token *token = members.first; token < members.end; token++)
        parser_unhush(token);
    invocation->flags |= DECL_TRANSPARENT;
    OuterScope outer = parser_enter(parser, invocation, CONTEXT_RECORD);
    parse_declarations(parser, members);
    parser_leave(parser, outer);
}

/* invocation-tail = ("(" ... ")" | "[" ... "]")* attributes
 *                   (block | "=" value | ":" number | ("->" | ".") value)? ";"?
 *
 * As in `TEST(a, b) {`, `DEFINE(int, n) = 1;`, `unsigned FIELD(on) : 1;` and
 * `MEASURE(f)->Times(8);`. Among statements a block is one of its own. */
static const Token *read_tail(const Parser *parser, Decl *decl, const Token *at)
{
    while (at->type == TOKEN_OPEN_PAREN || at->type == TOKEN_OPEN_SQUARE)
        at = token_next(at);
    const Token *after = parse_skip_trailing(at, TRAILING_MACRO);
    if (after->type == TOKEN_SEMICOLON || after->type == TOKEN_ASSIGN ||
        after->type == TOKEN_OPEN_BRACE)
        at = after;
    bool is_width = at->type == TOKEN_COLON && at[1].type == TOKEN_NUMBER;
    bool selects = token_is_access(at) && !parse_starts_assembly(at);
    if (at->type == TOKEN_OPEN_BRACE && parser->context != CONTEXT_BLOCK) {
        decl->body = at;
        at = token_next(at);
    } else if (at->type == TOKEN_ASSIGN) {
        decl->value = (TokenRange){at + 1, parse_skip_value(at + 1)};
        at = decl->value.end;
    } else if (decl->parameters && (is_width || selects)) {
        at = parse_skip_value(at);
    }
    return at + (at->type == TOKEN_SEMICOLON);
}

/* invocation = specifier* name ("(" arguments ")")? invocation-tail */
const Token *parse_invocation(Parser *parser, const Token *start, Word macro)
{
    Decl model = {.flags = DECL_INVOCATION, .extent.first = start, .parameters = macro.call};
    parser_set_name(&model, macro.name);
    Decl *decl = parser_add(parser, &model);
    const Token *at = macro.call ? token_next(macro.call) : macro.end;
    /* `emit done();` */
    bool is_prefix = !macro.call && parser->context == CONTEXT_BLOCK && at->type != TOKEN_SEMICOLON;
    at = decl->extent.end = parser_hush(start, is_prefix ? at : read_tail(parser, decl, at));
    if (!macro.call || !parser_can_descend(parser))
        return at;
    if (parser->context == CONTEXT_RECORD && (macro.call->flags & TOKEN_HOLDS_SEMICOLON)) {
        read_wrapped_members(parser, decl);
    } else if (parser->context == CONTEXT_BLOCK) {
        OuterScope outer = parser_enter(parser, decl, CONTEXT_BLOCK);
        parse_values(parser, (TokenRange){macro.call, at});
        parser_leave(parser, outer);
    }
    return at;
}
