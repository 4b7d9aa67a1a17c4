/* What brings names into a scope or groups them: namespaces, `using`, and modules. */
#include "syntax/c_parser/parser.h"

/* alias = "using" name attributes "=" type
 *
 * `sign` is the `=`. */
static void read_alias(Parser *parser, TokenRange extent, const Token *name, const Token *sign)
{
    Decl model;
    parse_type(parser->scope, (TokenRange){sign + 1, extent.end}, &model);
    model.kind = KIND_TYPEDEF;
    model.extent = extent;
    model.templates = extent.first->type == TOKEN_TEMPLATE ? extent.first : NULL;
    parser_set_name(&model, name);
    /* ctags wants one word after the `=`. */
    const Token *kept = model.type && model.type->type != TOKEN_SCOPE ? model.type : extent.end - 1;
    parser_hush(name + 1, extent.end);
    parser_unhush(sign);
    if (token_is_word(kept))
        parser_unhush(kept);
    parser_add(parser, &model);
}

/* used-name = "typename"? word "..."? */
static void read_used_name(Parser *parser, TokenRange extent, const Token *at)
{
    Word word = parse_word(at + (at->type == TOKEN_TYPENAME));
    if (!word.name || word.name >= extent.end)
        return;
    Decl model = {.kind = KIND_USING, .extent = extent, .type = word.first};
    parser_set_name(&model, word.name);
    if (word.name->type == TOKEN_OPERATOR) {
        TokenRange spelling = {word.name, token_skip_operator(word.name)};
        model.flags = DECL_OPERATOR;
        model.name = decl_operator_name(spelling, parser->unit->arena);
        model.hash = token_hash(model.name);
    }
    parser_add(parser, &model);
}

/* using = alias | "using" ("namespace" | "enum") word | "using" used-name ("," used-name)* */
const Token *parse_using(Parser *parser, const Token *at, const Token *templates)
{
    TokenRange extent = {templates ? templates : at, parse_skip_statement(at)};
    const Token *sign = at + 1;
    while (sign < extent.end &&
           (sign->type == TOKEN_NAME || sign->type == TOKEN_ATTRIBUTE || token_opens(sign)))
        sign = token_next(sign);
    if (at[1].type == TOKEN_NAME && sign->type == TOKEN_ASSIGN) {
        read_alias(parser, extent, at + 1, sign);
        return extent.end;
    }
    if (at[1].type == TOKEN_NAMESPACE || at[1].type == TOKEN_ENUM) {
        parser_add(parser, &(Decl){.kind = KIND_USING,
                                   .flags = DECL_USING_NAMESPACE,
                                   .extent = extent,
                                   .type = at + 2});
        return parser_hush(at, extent.end);
    }
    for (TokenRange rest = {at + 1, extent.end}; rest.first < rest.end;) {
        TokenRange item = token_take_item(&rest, SPLIT_TYPES);
        read_used_name(parser, (TokenRange){item.first == at + 1 ? at : item.first, item.end},
                       item.first);
    }
    return parser_hush(at, extent.end);
}

/* nested-namespace = name? ("::" "inline"? name)* attributes "{" member* "}"
 *
 * `a::b {` opens one namespace within another. */
static const Token *read_namespace(Parser *parser, const Token *first, const Token *at,
                                   const Token *brace)
{
    Decl model = {.kind = KIND_NAMESPACE, .extent = {first, token_next(brace)}, .body = brace};
    if (at->type == TOKEN_NAME)
        parser_set_name(&model, at);
    if (at->type != TOKEN_NAME || first[-1].type == TOKEN_MODIFIER)
        model.flags = DECL_TRANSPARENT;
    Decl *decl = parser_add(parser, &model);
    if (!parser_can_descend(parser))
        return parser_hush(first, decl->extent.end);
    OuterScope outer = parser_enter(parser, decl, CONTEXT_NAMESPACE);
    const Token *inner = at + 2 + (at[1].type == TOKEN_SCOPE && at[2].type == TOKEN_MODIFIER);
    if (at->type == TOKEN_NAME && at[1].type == TOKEN_SCOPE && inner->type == TOKEN_NAME) {
        parser_hush(at + 2, inner);
        read_namespace(parser, inner, inner, brace);
    } else {
        parser_hush(at + (at->type == TOKEN_NAME), brace);
        parse_declarations(parser, token_inside(brace));
    }
    parser_leave(parser, outer);
    return decl->extent.end;
}

/* `#if A` / `namespace` / `#else` / `class API` / `#endif` / `Colour {`: returns the shared name.
 */
static const Token *skip_other_key(const Token *key)
{
    if (!token_is_record_key(key))
        return key;
    const Token *name = key + 1;
    while (name->type == TOKEN_NAME && token_past_call(name)->type == TOKEN_NAME)
        name = token_past_call(name);
    return parser_hush(key, name);
}

/* namespace = "namespace" attributes (name "=" word | nested-namespace) */
const Token *parse_namespace(Parser *parser, const Token *at)
{
    const Token *name = skip_other_key(parse_skip_attributes(at + 1));
    if (name->type == TOKEN_NAME && name[1].type == TOKEN_ASSIGN) {
        Decl alias = {
            .kind = KIND_NAMESPACE, .extent = {at, parse_skip_statement(at)}, .type = name + 2};
        parser_set_name(&alias, name);
        return parser_add(parser, &alias)->extent.end;
    }
    const Token *brace = name;
    while (brace->type != TOKEN_OPEN_BRACE && !token_ends_statement(brace))
        brace = token_next(brace);
    return brace->type == TOKEN_OPEN_BRACE ? read_namespace(parser, at, name, brace)
                                           : parser_hush(at, brace);
}

/* `module a.b:part;`, `module;`, `import <vector>;`. Both words are also ordinary names, and where
 * one is a type the rest decides: `module main;` is taken for a module's declaration. */
static bool starts_module_line(const Token *at)
{
    bool is_import = token_spells(at, "import");
    if (!is_import && !token_spells(at, "module"))
        return false;
    at++;
    if (is_import && (at->type == TOKEN_STRING || at->type == TOKEN_LESS))
        return true;
    while (!token_starts_line(at) && (at->type == TOKEN_DOT || at->type == TOKEN_COLON ||
                                      (token_is_word(at) && !token_is_word(at + 1))))
        at++;
    return parse_skip_attributes(at)->type == TOKEN_SEMICOLON;
}

/* module-words = "export" | "export"? ("module" | "import") ... ";" */
const Token *parse_skip_module_words(const Token *at)
{
    const Token *first = at;
    if (token_spells(at, "export") && (token_is_word(at + 1) || at[1].type == TOKEN_OPEN_BRACE ||
                                       at[1].type == TOKEN_OPEN_SQUARE))
        at++;
    bool is_module_line = token_starts_line(first) && starts_module_line(at);
    return parser_hush(first, is_module_line ? parse_skip_statement(at) : at);
}
