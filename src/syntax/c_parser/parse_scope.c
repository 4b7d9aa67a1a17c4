/* The contents of a file, a namespace, a class or an enum. */
#include "syntax/c_parser/parser.h"

const Token *parse_using(Parser *parser, const Token *at, const Token *templates)
{
    const Token *end = parse_skip_statement(at);
    Decl model = {.kind = KIND_USING, .extent = {templates ? templates : at, end}};
    const Token *sign = at[1].type == TOKEN_NAME ? parse_skip_attributes(at + 2) : at;
    if (at[1].type == TOKEN_NAMESPACE) {
        model.flags = DECL_USING_NAMESPACE;
        model.type = at + 2;
        parser_hush(at, end);
    } else if (sign->type == TOKEN_ASSIGN) {
        TokenRange extent = model.extent;
        parse_type(parser->scope, (TokenRange){sign + 1, end}, &model);
        model.kind = KIND_TYPEDEF;
        model.extent = extent;
        model.templates = templates;
        parser_set_name(&model, at + 1);
        /* ctags wants one word after the `=`. */
        const Token *kept = model.type && model.type->type != TOKEN_SCOPE ? model.type : end - 1;
        parser_hush(sign + 1, end);
        if (token_is_word(kept))
            parser_unhush(kept);
    } else {
        Word word = parse_word(at + 1 + (at[1].type == TOKEN_TYPENAME));
        parser_hush(at, end);
        if (!word.name || word.name >= end || word.name->type != TOKEN_NAME)
            return end;
        parser_set_name(&model, word.name);
        model.type = word.first;
    }
    parser_add(parser, &model);
    return end;
}

/* From the name on: `a::b {` opens one namespace within another. */
static const Token *read_namespace(Parser *parser, const Token *first, const Token *at,
                                   const Token *brace)
{
    Decl model = {.kind = KIND_NAMESPACE, .extent = {first, token_next(brace)}, .body = brace};
    if (at->type == TOKEN_NAME)
        parser_set_name(&model, at);
    if (at->type != TOKEN_NAME || token_spells(first - 1, "inline"))
        model.flags = DECL_TRANSPARENT;
    Decl *decl = parser_add(parser, &model);
    if (!parser_can_descend(parser))
        return parser_hush(first, decl->extent.end);
    OuterScope outer = parser_enter(parser, decl, CONTEXT_NAMESPACE);
    if (at->type == TOKEN_NAME && at[1].type == TOKEN_SCOPE && at[2].type == TOKEN_NAME) {
        read_namespace(parser, at + 2, at + 2, brace);
    } else {
        parser_hush(at + (at->type == TOKEN_NAME), brace);
        parse_declarations(parser, token_inside(brace));
    }
    parser_leave(parser, outer);
    return decl->extent.end;
}

/* Where another arm of an #if says `class` or `class MACRO` instead, the shared name is last. */
static const Token *skip_other_key(const Token *key)
{
    if (!token_is_record_key(key))
        return key;
    const Token *name = key + 1;
    while (name->type == TOKEN_NAME && token_past_call(name)->type == TOKEN_NAME)
        name = token_past_call(name);
    return parser_hush(key, name);
}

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

static const Token *read_template(Parser *parser, const Token *first)
{
    const Token *at = first;
    const Token *after;
    while (at->type == TOKEN_TEMPLATE && (after = token_skip_angles(at + 1)))
        at = parse_skip_constraint(after);
    if (at == first) /* an explicit instantiation declares nothing new */
        return parser_hush(first, parse_skip_statement(first));
    parser_hush(first, at);
    return at->type == TOKEN_USING ? parse_using(parser, at, first)
                                   : parse_declaration(parser, at, first);
}

static const Token *read_linkage_block(Parser *parser, const Token *at)
{
    const Token *brace = at + 2;
    const Token *end = token_next(brace);
    if (!parser_can_descend(parser))
        return parser_hush(at, end);
    parser_hush(at, brace + 1);
    parser->depth++;
    parse_declarations(parser, token_inside(brace));
    parser->depth--;
    return parser_hush(end - 1, end);
}

/* A file that is meant to be included in a function may hold statements. */
static const Token *read_stray_statement(Parser *parser, const Token *at)
{
    Context context = parser->context;
    parser->context = CONTEXT_BLOCK;
    const Token *end = parse_statement(parser, at);
    parser->context = context;
    return parser_hush(at, end);
}

static const Token *read_enumerator(Parser *parser, const Token *at, const Token *limit)
{
    Decl model = {.kind = KIND_ENUMERATOR};
    TokenRange rest = {at, limit};
    model.extent = token_take_item(&rest, SPLIT_VALUES);
    for (const Token *next = at + 1; next < model.extent.end; next = token_next(next))
        if (token_starts_line(next) && next->type == TOKEN_NAME &&
            (next[-1].type == TOKEN_NUMBER || next[-1].type == TOKEN_NAME) &&
            (next[1].type == TOKEN_ASSIGN || next[-1].type == TOKEN_NUMBER))
            model.extent.end = next; /* the arms of an #if, without a comma between */
    parser_set_name(&model, at);
    parser_add(parser, &model);
    return parser_hush(at + 1, model.extent.end);
}

/* A macro for `public:`, and no bit-field. */
static bool is_access_macro(const Token *name)
{
    return name[1].type == TOKEN_COLON && name[2].type != TOKEN_NUMBER &&
           (token_starts_line(name + 2) || token_is_keyword(name + 2));
}

/* `name,` or `name = value,` in a file that is meant to be included in an enum. */
static bool is_stray_enumerator(const Token *name)
{
    if (name[1].type != TOKEN_ASSIGN)
        return name[1].type == TOKEN_COMMA;
    return name[3].type == TOKEN_COMMA &&
           (name[2].type == TOKEN_NUMBER ||
            (name[2].type == TOKEN_NAME && token_starts_line(name + 4)));
}

static bool starts_expression(const Token *name)
{
    return token_is_access(name + 1) || name[1].type == TOKEN_UPDATE ||
           name[1].type == TOKEN_ASSIGN || name[1].type == TOKEN_STEP;
}

static const Token *read_member(Parser *parser, const Token *at, const Token *limit)
{
    switch (at->type) {
    case TOKEN_SEMICOLON:
        return at + 1;
    case TOKEN_NAMESPACE:
        return parse_namespace(parser, at);
    case TOKEN_USING:
        return parse_using(parser, at, NULL);
    case TOKEN_TEMPLATE:
        return read_template(parser, at);
    case TOKEN_ASSERT:
        return parser_hush(at, parse_skip_statement(at));
    case TOKEN_ACCESS:
        if (at[1].type == TOKEN_NAME && at[2].type == TOKEN_COLON)
            return parser_hush(at, at + 3);
        return parser_hush(at, at + 1 + (at[1].type == TOKEN_COLON));
    case TOKEN_DOT:
        if (parse_starts_assembly(at))
            return parse_stray_assembly(parser, at);
        return parser_hush(at, parse_skip_value(at)); /* a macro has opened an initialiser */
    case TOKEN_EXTERN:
        if (at[1].type == TOKEN_TEMPLATE)
            return parser_hush(at, parse_skip_statement(at));
        if (at[1].type == TOKEN_STRING && at[2].type == TOKEN_OPEN_BRACE)
            return read_linkage_block(parser, at);
        break;
    case TOKEN_NAME:
        if (is_access_macro(at))
            return parser_hush(at, at + 2);
        if (parser->context == CONTEXT_NAMESPACE && is_stray_enumerator(at))
            return parser_hush(at, read_enumerator(parser, at, limit));
        if (parser->context == CONTEXT_NAMESPACE && starts_expression(at))
            return read_stray_statement(parser, at);
        break;
    default:
        if (token_is_control(at))
            return read_stray_statement(parser, at);
    }
    return parse_declaration(parser, at, NULL);
}

void parse_declarations(Parser *parser, TokenRange tokens)
{
    for (const Token *at = tokens.first; at < tokens.end;) {
        const Token *next = read_member(parser, at, tokens.end);
        at = next > at ? next : parser_give_up(parser, at, token_next(at));
    }
}

/* A macro of this file, without arguments, that stands for enumerators. */
static bool is_own_list(const Parser *parser, const Token *name)
{
    if (name->type != TOKEN_NAME || (name[1].type != TOKEN_NAME && !token_ends_group(name + 1)))
        return false;
    const Directive *line = unit_next_macro_line(parser->unit, token_text(name), NULL);
    return line && line->type == DIRECTIVE_DEFINE && line->text.ptr < name->text &&
           memchr(line->text.ptr, '(', line->text.len);
}

void parse_enumerators(Parser *parser, TokenRange tokens)
{
    for (const Token *at = tokens.first; at < tokens.end;) {
        bool is_macro =
            at[1].type == TOKEN_OPEN_PAREN ||
            (at[1].type == TOKEN_NAME && token_starts_line(at + 1) &&
             token_macro_likeness(at) != LIKENESS_NONE && at[2].type == TOKEN_OPEN_PAREN) ||
            is_own_list(parser, at);
        if (at->type == TOKEN_COMMA) {
            at++;
        } else if (at->type != TOKEN_NAME) {
            at = parser_hush(at, token_next(at));
        } else if (is_macro) {
            Word macro = {at, at, at + 1, at[1].type == TOKEN_OPEN_PAREN ? at + 1 : NULL};
            at = parse_invocation(parser, at, macro);
        } else {
            at = read_enumerator(parser, at, tokens.end);
        }
    }
}
