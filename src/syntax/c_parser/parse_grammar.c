/* The files of yacc and lex, whose parts grammar.h finds. A token is an enumerator, as in the code
 * that is generated. A rule is a label, which holds its actions: functions without a name. */
#include "syntax/c_parser/parser.h"

static void add_name(Parser *parser, Kind kind, TokenRange extent)
{
    Decl model = {.kind = kind, .flags = kind == KIND_LABEL ? DECL_STATIC : 0, .extent = extent};
    parser_set_name(&model, extent.first);
    parser_add(parser, &model);
}

/* `%union { int number; }` gives the type of values, whose members are no global names. */
static void read_union(Parser *parser, TokenRange tokens)
{
    size_t before = parser->pending.len;
    parse_declarations(parser, tokens);
    if (parser->pending.len > before)
        parser->pending.items[before]->flags &= ~(uint32_t)DECL_TRANSPARENT;
}

/* `%parse-param { Tree *tree }` is seen by every action, and by no other file. */
static void read_parameter(Parser *parser, TokenRange tokens)
{
    if (tokens.first + 1 < tokens.end) {
        Decl *parameter =
            parse_parameter(parser, (TokenRange){tokens.first, tokens.end - 1}, DECL_STATIC);
        parameter->kind = KIND_VARIABLE;
    }
    parser_hush(tokens.first, tokens.end);
}

static void read_part(Parser *parser, GrammarPartType type, TokenRange tokens)
{
    if (type >= GRAMMAR_ACTION)
        parser_hush(tokens.first, tokens.end);
    if (type == GRAMMAR_CODE)
        parse_declarations(parser, tokens);
    else if (type == GRAMMAR_UNION)
        read_union(parser, tokens);
    else if (type == GRAMMAR_PARAMETER)
        read_parameter(parser, tokens);
    else if (type == GRAMMAR_TOKEN)
        add_name(parser, KIND_ENUMERATOR, tokens);
    else if (type == GRAMMAR_SYMBOL)
        parser_add(parser, &(Decl){.flags = DECL_GRAMMAR_SYMBOL, .extent = tokens});
    else if (type == GRAMMAR_ACTION)
        parser_add(parser, &(Decl){.kind = KIND_FUNCTION,
                                   .flags = DECL_LAMBDA,
                                   .extent = tokens,
                                   .body = tokens.first});
}

/* rule = name (symbol | action)*
 *
 * Returns the part after it. */
static const GrammarPart *read_rule(Parser *parser, const GrammarPart *part, const GrammarPart *end,
                                    const Token *at)
{
    add_name(parser, KIND_LABEL, (TokenRange){at, at + 1});
    at = parser_hush(at, at + 1);
    Decl *rule = vec_last(&parser->pending);
    OuterScope outer = parser_enter(parser, rule, CONTEXT_NAMESPACE);
    for (part++; part < end && (part->type == GRAMMAR_SYMBOL || part->type == GRAMMAR_ACTION);
         part++) {
        read_part(parser, part->type, (TokenRange){at, at + part->token_count});
        at += part->token_count;
    }
    parser_leave(parser, outer);
    rule->extent.end = at;
    return part;
}

void parse_grammar_parts(Parser *parser, const GrammarParts *parts, const Token *at)
{
    for (size_t i = 0; i < parts->len;) {
        const GrammarPart *part = &parts->items[i];
        if (part->type == GRAMMAR_RULE) {
            i = (size_t)(read_rule(parser, part, parts->items + parts->len, at) - parts->items);
            at = vec_last(&parser->pending)->extent.end;
        } else {
            read_part(parser, part->type, (TokenRange){at, at + part->token_count});
            at += parts->items[i++].token_count;
        }
    }
}
