/* The contents of a file, a namespace, a class or an enum. */
#include "syntax/c_parser/parser.h"

/* template = ("template" "<" template-parameters ">" constraint?)+ (using | declaration)
 *          | "template" declaration                                an explicit instantiation */
const Token *parse_template(Parser *parser, const Token *first)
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

/* group = ("extern" string | "export") "{" member* "}"
 *
 * It is no scope. */
static const Token *read_group(Parser *parser, const Token *at, const Token *brace)
{
    const Token *end = token_next(brace);
    if (!parser_can_descend(parser))
        return parser_give_up(parser, at, end);
    parser_hush(at, brace + 1);
    parser->depth++;
    parse_declarations(parser, token_inside(brace));
    parser->depth--;
    return parser_hush(end - 1, end);
}

/* `count++;` or `if (a) b();` in a file that is meant to be included in a function. */
static const Token *read_stray_statement(Parser *parser, const Token *at)
{
    Context context = parser->context;
    parser->context = CONTEXT_BLOCK;
    const Token *end = parse_statement(parser, at);
    parser->context = context;
    return parser_hush(at, end);
}

/* enumerator = name attributes ("=" value)? */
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

/* `signals:` stands for `public:`; but `uint32_t : BITS;` is a bit-field. */
static bool is_access_macro(const Token *name)
{
    const Token *next = name + 2;
    if (name[1].type != TOKEN_COLON || next->type == TOKEN_NUMBER)
        return false;
    if (token_starts_line(next) || (token_is_keyword(next) && next->type != TOKEN_SIZEOF))
        return true;
    return next->type == TOKEN_NAME && token_is_word(parse_word(next).end);
}

/* `{ "name", run },` and `[KEY] = run,` in a file that is meant to be included in an initialiser;
 * or a block that no head precedes.
 */
static bool is_stray_initialiser(const Token *opener)
{
    const Token *after = token_next(opener);
    if (opener->type == TOKEN_OPEN_SQUARE)
        return after->type == TOKEN_ASSIGN;
    return after->type == TOKEN_COMMA || opener[-1].type == TOKEN_COMMA ||
           opener[-1].type == TOKEN_END || opener[-1].type == TOKEN_CLOSE_BRACE;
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

/* A member that begins with a name. Returns NULL for an ordinary declaration. */
static const Token *read_named_member(Parser *parser, const Token *at, const Token *limit)
{
    if (is_access_macro(at))
        return parser_hush(at, at + 2);
    if (parser->context != CONTEXT_NAMESPACE)
        return NULL;
    const Token *after = parser->unit->is_cxx ? parse_skip_module_words(at) : at;
    if (after > at)
        return after->type == TOKEN_OPEN_BRACE ? read_group(parser, at, after) : after;
    if (is_stray_enumerator(at))
        return parser_hush(at, read_enumerator(parser, at, limit));
    return starts_expression(at) ? read_stray_statement(parser, at) : NULL;
}

/* member = ";" | "inline"? namespace | using | template | static-assert | access ":" | group
 *        | module-words | declaration
 *
 * A file may also be a fragment of a function, an enum or an initialiser. */
static const Token *read_member(Parser *parser, const Token *at, const Token *limit)
{
    const Token *end = NULL;
    switch (at->type) {
    case TOKEN_SEMICOLON:
        return at + 1;
    case TOKEN_NAMESPACE:
        return parse_namespace(parser, at);
    case TOKEN_USING:
        return parse_using(parser, at, NULL);
    case TOKEN_TEMPLATE:
        return parse_template(parser, at);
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
            return read_group(parser, at, at + 2);
        break;
    case TOKEN_NAME:
        end = read_named_member(parser, at, limit);
        break;
    case TOKEN_MODIFIER:
        if (at[1].type == TOKEN_NAMESPACE)
            return parser_hush(at, at + 1);
        break;
    case TOKEN_OPEN_BRACE:
    case TOKEN_OPEN_SQUARE:
        if (is_stray_initialiser(at))
            return parser_hush(at, at->type == TOKEN_OPEN_BRACE ? token_next(at)
                                                                : parse_skip_value(at));
        end = parse_skip_attributes(at);
        end = end > at && (end->type == TOKEN_USING || end->type == TOKEN_TEMPLATE) ? end : NULL;
        break;
    default:
        if (token_is_control(at))
            return read_stray_statement(parser, at);
    }
    return end ? end : parse_declaration(parser, at, NULL);
}

/* declarations = member* */
void parse_declarations(Parser *parser, TokenRange tokens)
{
    for (const Token *at = tokens.first; at < tokens.end;) {
        const Token *next = read_member(parser, at, tokens.end);
        at = next > at ? next : parser_give_up(parser, at, token_next(at));
    }
}

/* `enum colour { COLOURS };` after `#define COLOURS X(red) X(green)` in this file. */
static bool is_own_list(const Parser *parser, const Token *name)
{
    if (name->type != TOKEN_NAME || (name[1].type != TOKEN_NAME && !token_ends_group(name + 1)))
        return false;
    const Directive *line = unit_next_macro_line(parser->unit, token_text(name), NULL);
    return line && line->type == DIRECTIVE_DEFINE && line->text.ptr < name->text &&
           memchr(line->text.ptr, '(', line->text.len);
}

/* enumerators = (enumerator | invocation) ("," enumerators?)? */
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
