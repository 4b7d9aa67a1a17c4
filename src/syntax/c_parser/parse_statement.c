/* Statements and expressions, as far as they declare something: locals, labels and lambdas. */
#include "syntax/c_parser/parser.h"

static bool ends_declarator(const Token *token, bool in_condition)
{
    if (token->type == TOKEN_ASSIGN || token->type == TOKEN_OPEN_BRACE)
        return true;
    if (token->type == TOKEN_COLON)
        return in_condition;
    if (in_condition)
        return token->type == TOKEN_SEMICOLON;
    return token->type == TOKEN_SEMICOLON || token->type == TOKEN_COMMA ||
           token->type == TOKEN_OPEN_SQUARE || token->type == TOKEN_OPEN_PAREN ||
           token->type == TOKEN_END || token->type == TOKEN_PASTE || token_is_word(token);
}

static bool is_specifier(const Token *token)
{
    return (token->type >= TOKEN_BUILTIN && token->type <= TOKEN_MODIFIER) ||
           token->type == TOKEN_TYPEOF || token_is_record_key(token) ||
           token->type == TOKEN_TYPENAME || token->type == TOKEN_CXX_MODIFIER;
}

/* `a * b;` computes nothing, so it declares; so does any name that follows a name. */
static bool starts_declaration(const Token *at, bool in_condition)
{
    if (is_specifier(at))
        return at->type != TOKEN_BUILTIN || at[1].type != TOKEN_OPEN_PAREN ||
               parse_opens_declarator(at + 1);
    if (at->type != TOKEN_NAME && at->type != TOKEN_SCOPE)
        return false;
    Word word = parse_word(at);
    at = word.end;
    if (word.call && parse_opens_declarator(word.call))
        return token_next(word.call)->type == TOKEN_OPEN_PAREN &&
               token_partner(word.call) == word.call + 3; /* `T (*name)(` */
    if (word.call) {
        at = token_next(word.call);
        if (token_macro_likeness(word.name) == LIKENESS_NONE || token_starts_line(at))
            return false;
    } else if (is_specifier(at)) {
        return true;
    }
    bool has_pointer = token_is_pointer_mark(at);
    if (at->type == TOKEN_NAME && !word.call)
        return !in_condition || (!token_spells(word.first, "not") &&
                                 (at[-1].type != TOKEN_GREATER || ends_declarator(at + 1, true)));
    while (token_is_pointer_mark(at) || at->type == TOKEN_CONST || at->type == TOKEN_MODIFIER)
        at++;
    if (word.call && !has_pointer && at[1].type == TOKEN_OPEN_PAREN)
        return false;
    if (has_pointer && at->type == TOKEN_OPEN_PAREN && !in_condition)
        return parse_opens_declarator(at);
    return at->type == TOKEN_NAME && ends_declarator(at + 1, in_condition);
}

static bool touches_next(const Token *token)
{
    return token->text + token->length == token[1].text;
}

/* A macro's body need be no statement, so there `a * b` with no `;` or `=` may well multiply. The
 * blanks tell: a declarator's `*` or `&` leans to one side. */
static bool is_macro_product(const Parser *parser, const Token *at)
{
    const Decl *owner = parser->scope->parent;
    if (!owner || owner->kind != KIND_MACRO || at->type != TOKEN_NAME)
        return false;
    Word left = parse_word(at);
    const Token *mark = left.call ? token_next(left.call) : left.end;
    if (!token_is_pointer_mark(mark) || mark[1].type != TOKEN_NAME)
        return false;
    Word right = parse_word(mark + 1);
    const Token *after = right.end;
    while (after->type == TOKEN_OPEN_PAREN || after->type == TOKEN_OPEN_SQUARE)
        after = token_next(after);
    if (after->type == TOKEN_SEMICOLON || after->type == TOKEN_ASSIGN ||
        after->type == TOKEN_OPEN_BRACE || token_is_word(after))
        return false;
    return touches_next(mark - 1) == touches_next(mark);
}

static Decl *add_block(Parser *parser, const Token *first)
{
    return parser_add(parser, &(Decl){.flags = DECL_BLOCK, .extent = {first, first}});
}

/* Ends a block, and forgets it if it declares nothing. */
static const Token *leave_block(Parser *parser, OuterScope outer, const Token *end)
{
    Decl *block = parser->scope;
    block->extent.end = end;
    parser_leave(parser, outer);
    if (block->children.len == 0)
        parser->pending.len--;
    return end;
}

static const Token *read_block(Parser *parser, const Token *opener)
{
    if ((opener->flags & TOKEN_FOLDED) || !parser_can_descend(parser))
        return token_next(opener);
    OuterScope outer = parser_enter(parser, add_block(parser, opener), CONTEXT_BLOCK);
    parse_statements(parser, token_inside(opener));
    return leave_block(parser, outer, token_next(opener));
}

static void read_captures(Parser *parser, const Token *square)
{
    for (TokenRange rest = token_inside(square); rest.first < rest.end;) {
        TokenRange item = token_take_item(&rest, SPLIT_VALUES);
        const Token *name = item.first + (item.first->type == TOKEN_AMPERSAND);
        if (name->type != TOKEN_NAME || name[1].type != TOKEN_ASSIGN)
            continue;
        Decl capture = {.kind = KIND_LOCAL, .extent = item, .value = {name + 2, item.end}};
        parser_set_name(&capture, name);
        parser_add(parser, &capture);
    }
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

/* Returns NULL if no lambda starts at `square`. */
static const Token *read_lambda(Parser *parser, const Token *square)
{
    const Token *before = square - 1;
    if (before->type == TOKEN_NAME || before->type == TOKEN_CLOSE_PAREN ||
        before->type == TOKEN_CLOSE_SQUARE || before->type == TOKEN_BUILTIN ||
        before->type == TOKEN_GREATER || !parser_can_descend(parser))
        return NULL;
    const Token *at = token_next(square);
    const Token *after_templates = token_skip_angles(at);
    if (after_templates)
        at = parse_skip_constraint(after_templates);
    Decl model = {.kind = KIND_FUNCTION, .flags = DECL_LAMBDA};
    if (at->type == TOKEN_OPEN_PAREN) {
        model.parameters = at;
        at = token_next(at);
    } else if (at->type != TOKEN_OPEN_BRACE && at->type != TOKEN_ARROW) {
        return NULL;
    }
    if (!brace_is_near(at))
        return NULL;
    model.extent = (TokenRange){token_next(square), parse_function_tail(parser, &model, at)};
    if (!model.body)
        return NULL;
    OuterScope outer = parser_enter(parser, add_block(parser, square), CONTEXT_BLOCK);
    read_captures(parser, square);
    parser_add(parser, &model);
    return leave_block(parser, outer, model.extent.end);
}

/* A statement expression, or statements passed to a macro. */
static bool holds_statements(const Token *opener)
{
    if (opener->type == TOKEN_OPEN_SQUARE)
        return false;
    return (opener->flags & TOKEN_HOLDS_SEMICOLON) ||
           (opener[1].type >= TOKEN_IF && opener[1].type <= TOKEN_DO);
}

void parse_values(Parser *parser, TokenRange tokens)
{
    for (const Token *at = tokens.first; at < tokens.end;) {
        const Token *next = NULL;
        if (at->type == TOKEN_OPEN_SQUARE)
            next = read_lambda(parser, at);
        else if (token_opens(at) && holds_statements(at))
            next = read_block(parser, at);
        else if (at->type == TOKEN_NAME && token_opens(at + 1))
            next = parse_requirements(parser, at);
        at = next ? next : at + 1;
    }
}

static const Token *read_expression(Parser *parser, const Token *first)
{
    const Token *at = first;
    while (!token_ends_statement(at) && (at == first || !token_is_control(at)))
        at = token_next(at);
    parse_values(parser, (TokenRange){first, at});
    return at + (at->type == TOKEN_SEMICOLON);
}

static const Token *read_condition(Parser *parser, const Token *keyword)
{
    const Token *paren = keyword + 1 + token_is_word(keyword + 1);
    if (paren->type != TOKEN_OPEN_PAREN)
        return keyword + 1;
    TokenRange inside = token_inside(paren);
    if (keyword->type == TOKEN_CATCH && inside.first < inside.end) {
        parse_parameter(parser, inside, 0);
        vec_last(&parser->pending)->kind = KIND_LOCAL;
        return inside.end + 1;
    }
    for (const Token *at = inside.first; at < inside.end;) {
        bool is_loop_start = keyword->type == TOKEN_FOR && at == inside.first;
        bool declares =
            starts_declaration(at, true) || (is_loop_start && starts_declaration(at, false));
        const Token *next =
            declares ? parse_declaration(parser, at, NULL) : read_expression(parser, at);
        at = next > at ? next : token_next(at);
    }
    return inside.end + 1;
}

/* `if`, `for`, `while`, `switch` or `catch`, with what it governs. */
static const Token *read_control(Parser *parser, const Token *at)
{
    if (!parser_can_descend(parser))
        return at + 1;
    OuterScope outer = parser_enter(parser, add_block(parser, at), CONTEXT_BLOCK);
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
    return leave_block(parser, outer, at);
}

static const Token *read_case(const Token *at)
{
    while (at->type != TOKEN_COLON && !token_ends_statement(at))
        at = token_next(at);
    return at + (at->type == TOKEN_COLON);
}

static bool is_loop_word(const Token *name)
{
    return str_contains(token_text(name), STR("each")) ||
           str_contains(token_text(name), STR("EACH"));
}

/* `foreach (const T &item, items)` in C++ is a range-for. Returns NULL for any other use. */
static const Token *read_loop_macro(Parser *parser, const Token *name)
{
    TokenRange rest = token_inside(name + 1);
    TokenRange item = token_take_item(&rest, SPLIT_TYPES);
    bool declares = parser->unit->is_cxx && item.first + 1 < item.end && rest.first < rest.end &&
                    item.end[-1].type == TOKEN_NAME && item.end[-2].type != TOKEN_SCOPE &&
                    starts_declaration(item.first, false);
    if (!declares || !parser_can_descend(parser))
        return NULL;
    OuterScope outer = parser_enter(parser, add_block(parser, name), CONTEXT_BLOCK);
    parse_parameter(parser, item, DECL_RANGE_ELEMENT);
    vec_last(&parser->pending)->kind = KIND_LOCAL;
    vec_last(&parser->pending)->value = rest;
    parse_values(parser, rest);
    return leave_block(parser, outer, parse_statement(parser, rest.end + 1));
}

/* A macro that declares something, or opens a loop. Returns NULL for a plain call. */
static const Token *read_macro_statement(Parser *parser, const Token *name)
{
    const Token *after = token_next(name + 1);
    bool governs = after->type == TOKEN_OPEN_BRACE || token_is_word(after);
    bool may_declare =
        token_macro_likeness(name) == LIKENESS_CAPITALS &&
        (after->type == TOKEN_SEMICOLON || after->type == TOKEN_ASSIGN || token_ends_group(after));
    const Token *loop_end = governs && is_loop_word(name) ? read_loop_macro(parser, name) : NULL;
    if (loop_end || (!governs && !may_declare))
        return loop_end;
    return parse_invocation(parser, name, (Word){name, name, name + 1, name + 1});
}

static const Token *read_simple_statement(Parser *parser, const Token *at)
{
    if (at->type == TOKEN_NAME && at[1].type == TOKEN_COLON) {
        Decl label = {.kind = KIND_LABEL, .extent = {at, at + 2}};
        parser_set_name(&label, at);
        return parser_add(parser, &label)->extent.end;
    }
    const Token *end = NULL;
    if (starts_declaration(at, false) && !is_macro_product(parser, at))
        end = parse_declaration(parser, at, NULL);
    else if (at->type == TOKEN_NAME && at[1].type == TOKEN_OPEN_PAREN)
        end = read_macro_statement(parser, at);
    return end && end > at ? end : read_expression(parser, at);
}

const Token *parse_statement(Parser *parser, const Token *at)
{
    if (at->type != TOKEN_ATTRIBUTE || !str_contains(token_text(at), STR("asm")))
        at = parse_skip_attributes(at);
    while (at->type == TOKEN_DO || at->type == TOKEN_TRY || at->type == TOKEN_ELSE)
        at++;
    if (token_ends_group(at))
        return at;
    switch (at->type) {
    case TOKEN_OPEN_BRACE:
        return read_block(parser, at);
    case TOKEN_IF:
    case TOKEN_FOR:
    case TOKEN_WHILE:
    case TOKEN_CATCH:
        return read_control(parser, at);
    case TOKEN_CASE:
    case TOKEN_DEFAULT:
        return read_case(at);
    case TOKEN_USING:
        return parse_using(parser, at, NULL);
    case TOKEN_NAMESPACE:
        return parse_namespace(parser, at);
    default:
        return read_simple_statement(parser, at);
    }
}

void parse_statements(Parser *parser, TokenRange tokens)
{
    for (const Token *at = tokens.first; at < tokens.end;) {
        const Token *next = parse_statement(parser, at);
        at = next > at ? next : token_next(at);
    }
}
