/* Statements, as far as they declare something or bound a scope. */
#include "syntax/c_parser/parser.h"

OuterScope parse_open_block(Parser *parser, const Token *first)
{
    Decl *block = parser_add(parser, &(Decl){.flags = DECL_BLOCK, .extent = {first, first}});
    return parser_enter(parser, block, CONTEXT_BLOCK);
}

const Token *parse_close_block(Parser *parser, OuterScope outer, const Token *end)
{
    Decl *block = parser->scope;
    block->extent.end = end;
    parser_leave(parser, outer);
    if (block->children.len == 0)
        parser->pending.len--;
    return end;
}

/* block = "{" statement* "}" */
const Token *parse_block(Parser *parser, const Token *opener)
{
    if (opener->flags & TOKEN_FOLDED)
        return token_next(opener);
    if (!parser_can_descend(parser))
        return parser_doubt(parser, opener, token_next(opener));
    OuterScope outer = parse_open_block(parser, opener);
    parse_statements(parser, token_inside(opener));
    return parse_close_block(parser, outer, token_next(opener));
}

/* `x = 1 int y`: no expression holds these two in a row, so a `;` is hidden or a declaration
 * missed.
 */
static bool breaks_expression(const Token *at)
{
    bool follows_operand = at[-1].type == TOKEN_NAME || at[-1].type == TOKEN_NUMBER;
    return follows_operand &&
           ((at->type >= TOKEN_BUILTIN && at->type <= TOKEN_TYPEDEF) || token_is_record_key(at));
}

/* expression-statement = value? ";"
 *
 * After a macro the `;` may be missing, so a keyword such as `if` ends it too. */
static const Token *read_expression(Parser *parser, const Token *first)
{
    const Token *at = first;
    bool is_broken = false;
    bool is_new = false; /* `new T const` */
    while (!token_ends_statement(at) && (at == first || !token_is_control(at))) {
        is_new |= at->type == TOKEN_NEW || at->type == TOKEN_LESS;
        is_broken |= at > first && !is_new && breaks_expression(at);
        at = token_next(at);
    }
    parse_values(parser, (TokenRange){first, at});
    if (is_broken)
        parser_doubt(parser, first, at);
    return at + (at->type == TOKEN_SEMICOLON);
}

/* clause = declaration | expression-statement
 *
 * Always moves on. */
static const Token *read_clause(Parser *parser, const Token *at, Start start)
{
    bool declares = start == START_DECLARATION || start == START_LIKELY_DECLARATION;
    const Token *end = declares ? parse_declaration(parser, at, NULL) : at;
    if (end == at)
        end = read_expression(parser, at);
    if (start == START_LIKELY_DECLARATION || start == START_LIKELY_EXPRESSION)
        parser_doubt(parser, at, end);
    return end > at ? end : token_next(at);
}

/* header = "(" (clause ";")? (clause | declaration ":" value) (";" value?)? ")" */
static void read_header(Parser *parser, const Token *keyword, const Token *paren)
{
    TokenRange inside = token_inside(paren);
    bool has_init = keyword->type == TOKEN_FOR || (paren->flags & TOKEN_HOLDS_SEMICOLON);
    for (const Token *at = inside.first; at < inside.end;) {
        Clause clause = has_init && at == inside.first ? CLAUSE_INIT : CLAUSE_CONDITION;
        at = parse_skip_attributes(at);
        if (at == inside.end)
            break;
        /* `for (init; T name : range)` */
        if (keyword->type == TOKEN_FOR && at[-1].type == TOKEN_SEMICOLON &&
            parse_skip_statement(at) == inside.end && parse_skip_statement(inside.first) == at - 1)
            clause = CLAUSE_INIT;
        at = at->type == TOKEN_USING ? parse_using(parser, at, NULL)
                                     : read_clause(parser, at, parse_start(parser, at, clause));
    }
}

/* condition = ("constexpr" | "co_await" | macro)? header
 *           | "!"? "consteval"
 *           | "(" parameter ")"                                  after "catch" */
static const Token *read_condition(Parser *parser, const Token *keyword)
{
    const Token *at = keyword + 1 + (keyword[1].type == TOKEN_NOT);
    const Token *paren = at + token_is_word(at);
    if (paren->type != TOKEN_OPEN_PAREN)
        return paren;
    TokenRange inside = token_inside(paren);
    if (keyword->type == TOKEN_CATCH && inside.first < inside.end)
        parse_parameter(parser, inside, 0)->kind = KIND_LOCAL;
    else
        read_header(parser, keyword, paren);
    return inside.end + 1;
}

/* control = "if" condition statement ("else" statement)?
 *         | ("for" | "while" | "switch" | "catch") condition statement */
static const Token *read_control(Parser *parser, const Token *at)
{
    if (!parser_can_descend(parser))
        return parser_doubt(parser, at, token_past_call(at));
    OuterScope outer = parse_open_block(parser, at);
    for (;;) {
        bool is_if = at->type == TOKEN_IF;
        size_t before = parser->pending.len;
        at = read_condition(parser, at);
        bool has_declared = parser->pending.len > before;
        at = parse_statement(parser, at);
        if (!is_if || at->type != TOKEN_ELSE)
            break;
        /* A long chain of `else if` must not nest. */
        if ((++at)->type != TOKEN_IF || (has_declared && parser->depth < UNIT_MOST_NESTING / 2)) {
            at = parse_statement(parser, at);
            break;
        }
    }
    return parse_close_block(parser, outer, at);
}

/* case = ("case" value | "default") ":" */
static const Token *read_case(const Token *at)
{
    while (at->type != TOKEN_COLON && !token_ends_statement(at))
        at = token_next(at);
    return at + (at->type == TOKEN_COLON);
}

/* loop-macro = name "(" parameter "," value ")" statement
 *
 * In C++ that is read as a range-for, and the resolver asks the macro if the tree has it. Returns
 * NULL for any other use of the macro. */
static const Token *read_loop_macro(Parser *parser, const Token *name)
{
    TokenRange rest = token_inside(name + 1);
    TokenRange item = token_take_item(&rest, SPLIT_TYPES);
    const Token *last = item.end - 1;
    bool declares = parser->unit->is_cxx && item.first < last && rest.first < rest.end &&
                    last->type == TOKEN_NAME &&
                    (token_is_pointer_mark(last - 1) || token_is_word(last - 1) ||
                     last[-1].type == TOKEN_GREATER) &&
                    (token_is_word(item.first) || item.first->type == TOKEN_SCOPE);
    if (!declares || !parser_can_descend(parser))
        return NULL;
    OuterScope outer = parse_open_block(parser, name);
    Decl *element = parse_parameter(parser, item, DECL_RANGE_ELEMENT);
    element->kind = KIND_LOCAL;
    element->value = rest;
    /* `IF_SET(flags & mask, n) {` has the shape too. */
    if (last == item.first + 2 && item.first->type == TOKEN_NAME &&
        token_is_pointer_mark(last - 1) &&
        token_touches_next(item.first) == token_touches_next(last - 1))
        element->flags |= DECL_GUESSED;
    parse_values(parser, rest);
    return parse_close_block(parser, outer, parse_statement(parser, rest.end + 1));
}

/* `DECLARE_BITMAP(seen, 64);` may declare, and `for_each(p, list) free(p);` heads a statement.
 * Returns NULL for what can only be a call. */
static const Token *read_macro_statement(Parser *parser, const Token *name)
{
    const Token *after = token_next(name + 1);
    bool governs = after->type == TOKEN_OPEN_BRACE || token_is_word(after);
    bool may_declare =
        token_macro_likeness(name) == LIKENESS_CAPITALS &&
        (after->type == TOKEN_SEMICOLON || after->type == TOKEN_ASSIGN || token_ends_group(after));
    const Token *loop_end = governs ? read_loop_macro(parser, name) : NULL;
    if (loop_end || (!governs && !may_declare))
        return loop_end;
    return parse_invocation(parser, name, (Word){name, name, name + 1, name + 1});
}

/* asm = "asm" qualifier* "(" operands ")"
 *     | "__asm" ("{" instructions "}" | instruction)             Microsoft's
 *
 * Instructions are left unread: `mov eax, total` looks like a declaration. */
static const Token *read_assembly(Parser *parser, const Token *keyword)
{
    const Token *at = keyword + 1;
    if (at->type == TOKEN_OPEN_BRACE)
        return parser_doubt(parser, keyword, token_next(at));
    const Token *paren = at;
    while (token_is_word(paren) && paren - at < 3)
        paren++;
    if (paren->type == TOKEN_OPEN_PAREN) {
        parse_values(parser, token_inside(paren));
        at = token_next(paren);
        return at + (at->type == TOKEN_SEMICOLON);
    }
    while (!token_ends_statement(at) && !token_starts_line(at))
        at = token_next(at);
    return parser_doubt(parser, keyword, at);
}

/* simple-statement = name ":"
 *                  | "__label__" name ("," name)* ";"
 *                  | macro statement
 *                  | clause */
static const Token *read_simple_statement(Parser *parser, const Token *at)
{
    if (at->type == TOKEN_NAME && at[1].type == TOKEN_COLON) {
        Decl label = {.kind = KIND_LABEL, .extent = {at, at + 2}};
        parser_set_name(&label, at);
        return parser_add(parser, &label)->extent.end;
    }
    if (token_spells(at, "__label__"))
        return parse_skip_statement(at);
    Start start = parse_start(parser, at, CLAUSE_STATEMENT);
    if (start == START_MACRO)
        return parse_invocation(parser, at, (Word){at, at, at + 1, NULL});
    const Token *end = NULL;
    if (start == START_EXPRESSION && at->type == TOKEN_NAME && at[1].type == TOKEN_OPEN_PAREN)
        end = read_macro_statement(parser, at);
    return end ? end : read_clause(parser, at, start);
}

static bool is_asm(const Token *at)
{
    return at->type == TOKEN_ATTRIBUTE && str_contains(token_text(at), STR("asm"));
}

/* statement = attributes ("do" | "try" | "else" | "__extension__")*
 *             (block | control | case | using | namespace-alias | asm | simple-statement)
 *
 * The `while (x);` of a `do` reads as a loop of its own, and a `catch` as a statement. A macro's
 * body may also hold a template or a `public:`. */
const Token *parse_statement(Parser *parser, const Token *at)
{
    if (!is_asm(at))
        at = parse_skip_attributes(at);
    while (at->type == TOKEN_DO || at->type == TOKEN_TRY || at->type == TOKEN_ELSE ||
           (at->type == TOKEN_MODIFIER && token_spells(at, "__extension__")))
        at++;
    if (token_ends_group(at))
        return at;
    switch (at->type) {
    case TOKEN_OPEN_BRACE:
        return parse_block(parser, at);
    case TOKEN_IF:
    case TOKEN_FOR:
    case TOKEN_WHILE:
    case TOKEN_CATCH:
        return read_control(parser, at);
    case TOKEN_CASE:
    case TOKEN_DEFAULT:
        return read_case(at);
    case TOKEN_TEMPLATE:
        return parse_template(parser, at);
    case TOKEN_ACCESS:
        return at + 1 + (at[1].type == TOKEN_COLON);
    case TOKEN_USING:
        return parse_using(parser, at, NULL);
    case TOKEN_NAMESPACE:
        return parse_namespace(parser, at);
    default:
        return is_asm(at) ? read_assembly(parser, at) : read_simple_statement(parser, at);
    }
}

/* statements = statement* */
void parse_statements(Parser *parser, TokenRange tokens)
{
    for (const Token *at = tokens.first; at < tokens.end;) {
        const Token *next = parse_statement(parser, at);
        at = next > at ? next : token_next(at);
    }
}
