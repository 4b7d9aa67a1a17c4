/* Assembly that passes through the C preprocessor: its labels, and the macros that may make some.
 */
#include "syntax/c_parser/parser.h"

static bool is_export(const Token *token)
{
    return token[-1].type == TOKEN_DOT &&
           (token_spells(token, "globl") || token_spells(token, "global") ||
            token_spells(token, "weak"));
}

static bool starts_invocation(const Token *at)
{
    return at->type == TOKEN_NAME && at[1].type == TOKEN_OPEN_PAREN && token_starts_line(at);
}

static const Token *add_invocation(Parser *parser, const Token *name)
{
    Decl model = {
        .flags = DECL_INVOCATION, .extent = {name, token_next(name + 1)}, .parameters = name + 1};
    parser_set_name(&model, name);
    return parser_add(parser, &model)->extent.end;
}

/* assembly = (name ":" | name "(" arguments ")" | "." ("globl" | "global" | "weak") name | token)*
 */
void parse_assembly(Parser *parser, TokenRange tokens)
{
    Map exported = {0};
    for (const Token *at = tokens.first; at < tokens.end; at++)
        if (at[1].type == TOKEN_NAME && is_export(at))
            map_put(&exported, at[1].value, parser);
    for (const Token *at = tokens.first; at < tokens.end; at++) {
        if (at->type != TOKEN_NAME || (at[-1].type == TOKEN_DOT && at[-1].text + 1 == at->text))
            continue;
        if (at[1].type == TOKEN_COLON) {
            Decl model = {.extent = {at, at + 1}};
            parser_set_name(&model, at);
            bool is_exported = map_get(&exported, at->value);
            model.kind = is_exported || !parser->at_top ? KIND_FUNCTION : KIND_LABEL;
            model.flags = is_exported ? 0 : DECL_STATIC;
            parser_add(parser, &model);
        } else if (starts_invocation(at)) {
            at = add_invocation(parser, at) - 1;
        }
    }
    map_free(&exported);
}

bool parse_starts_assembly(const Token *at)
{
    return at->type == TOKEN_DOT && token_starts_line(at) && token_is_word(at + 1) &&
           (token_starts_line(at + 2) || token_is_word(at + 2) || at[2].type == TOKEN_NUMBER ||
            at[2].type == TOKEN_STRING || at[2].type == TOKEN_END);
}

static const Token *find_assembly_end(const Token *at)
{
    const Token *end = at;
    bool in_directive = false;
    for (; !token_ends_statement(at) && at->type != TOKEN_OPEN_BRACE; at = token_next(at)) {
        if (token_starts_line(at))
            in_directive = parse_starts_assembly(at);
        if (in_directive)
            end = token_next(at);
    }
    return end;
}

/* stray-assembly = "." word ... (line* "." word ...)? */
const Token *parse_stray_assembly(Parser *parser, const Token *at)
{
    const Token *end = parser_hush(at, find_assembly_end(at));
    while (at < end)
        at = starts_invocation(at) ? add_invocation(parser, at) : token_next(at);
    return end;
}
