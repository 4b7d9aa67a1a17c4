/* Assembly that passes through the C preprocessor: its labels, and the macros that may make some.
 */
#include "syntax/parser.h"

static bool is_export(const Token *token)
{
    return token[-1].type == TOKEN_DOT &&
           (token_spells(token, "globl") || token_spells(token, "global") ||
            token_spells(token, "weak"));
}

void parse_assembly(Parser *parser, TokenRange tokens)
{
    Map exported = {0};
    for (const Token *at = tokens.first; at < tokens.end; at++)
        if (at[1].type == TOKEN_NAME && is_export(at))
            map_put(&exported, at[1].value, parser);
    for (const Token *at = tokens.first; at < tokens.end; at++) {
        if (at->type != TOKEN_NAME || (at[-1].type == TOKEN_DOT && at[-1].text + 1 == at->text))
            continue;
        Decl model = {.extent = {at, at + 1}};
        parser_set_name(&model, at);
        if (at[1].type == TOKEN_COLON) {
            bool is_exported = map_get(&exported, at->value);
            model.kind = is_exported || !parser->at_top ? KIND_FUNCTION : KIND_LABEL;
            model.flags = is_exported ? 0 : DECL_STATIC;
            parser_add(parser, &model);
        } else if (at[1].type == TOKEN_OPEN_PAREN && token_starts_line(at)) {
            model.flags = DECL_INVOCATION;
            model.parameters = at + 1;
            model.extent.end = token_next(at + 1);
            at = parser_add(parser, &model)->extent.end - 1;
        }
    }
    map_free(&exported);
}
