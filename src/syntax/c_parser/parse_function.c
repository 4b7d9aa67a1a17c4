/* What follows a function's parameter list: qualifiers, annotations, a trailing return type,
 * member initialisers, and the body or the end of the prototype. */
#include "syntax/c_parser/parser.h"

enum { MOST_OLD_STYLE_TOKENS = 400 };

/* member-initialisers = word ("(" values ")" | "{" values "}") "..."? ("," member-initialisers)?
 *
 * Returns the `{` of the body. */
static const Token *skip_member_initialisers(const Token *at)
{
    for (; !token_ends_statement(at); at = token_next(at))
        if (at->type == TOKEN_OPEN_BRACE && at[-1].type != TOKEN_NAME &&
            at[-1].type != TOKEN_GREATER)
            break;
    return at;
}

/* trailing-return = "->" type, of which this reads the type. */
static const Token *read_trailing_return(Parser *parser, Decl *function, const Token *at)
{
    const Token *end = at;
    while (!token_ends_group(end) && end->type != TOKEN_OPEN_BRACE &&
           end->type != TOKEN_SEMICOLON && end->type != TOKEN_ASSIGN &&
           !token_spells(end, "override") && !token_spells(end, "final") &&
           !token_spells(end, "requires")) {
        const Token *after = token_skip_angles(end);
        end = after ? after : token_next(end);
    }
    Decl type;
    parse_type(parser->scope, (TokenRange){at, end}, &type);
    function->type = type.type;
    function->pointers = type.pointers;
    function->flags |= type.flags & (DECL_CONST | DECL_REFERENCE | DECL_RVALUE);
    return end;
}

/* Does the first declaration at `at` mention one of the names in the list? */
static bool declares_listed_name(const Token *paren, const Token *at)
{
    for (const Token *end = parse_skip_statement(at); at < end; at++)
        for (const Token *name = paren + 1; at->type == TOKEN_NAME && !token_closes(name); name++)
            if (name->type == TOKEN_NAME && name->value == at->value)
                return true;
    return false;
}

/* old-style = "(" name ("," name)* ")" declaration+ "{" */
const Token *parse_old_style_body(const Parser *parser, const Token *paren, const Token *at)
{
    if (parser->unit->is_cxx || !token_is_word(at) || paren[1].type != TOKEN_NAME ||
        paren->value > MOST_OLD_STYLE_TOKENS || parse_list_look(paren) != LOOKS_LIKE_EITHER)
        return NULL;
    for (const Token *brace = at; brace - at < MOST_OLD_STYLE_TOKENS && !token_ends_group(brace);
         brace = token_next(brace))
        if (brace->type == TOKEN_OPEN_BRACE)
            return brace[-1].type == TOKEN_SEMICOLON && declares_listed_name(paren, at) ? brace
                                                                                        : NULL;
    return NULL;
}

/* Is this name an annotation of the function, and not the start of the next declaration? */
static bool is_annotation(const Parser *parser, const Decl *function, const Token *name)
{
    if (!token_starts_line(name))
        return true;
    if (parse_shares_body(parser, name))
        return false;
    if (token_macro_likeness(name) == LIKENESS_RESERVED)
        return true;
    const Token *after = token_past_call(name);
    bool follows_parameters = function->parameters && name - token_next(function->parameters) <= 1;
    if (follows_parameters && function->type && after > name + 1 && token_is_in_capitals(name))
        return true;
    if (after->type == TOKEN_NAME && token_macro_likeness(name) == LIKENESS_CAPITALS &&
        token_macro_likeness(after) == LIKENESS_CAPITALS)
        return true;
    if (after->type == TOKEN_NAME || after->type == TOKEN_ATTRIBUTE)
        return parse_continues_line(parser->unit, function->extent.first, name);
    return after->type == TOKEN_OPEN_BRACE || after->type == TOKEN_SEMICOLON ||
           after->type == TOKEN_COLON || after->type == TOKEN_ASSIGN ||
           after->type == TOKEN_ARROW || after->type == TOKEN_NOEXCEPT;
}

/* qualifier = "const" | "volatile" | "mutable" | "&" | "&&" | "try" | "override" | "final"
 *           | ("noexcept" | "throw" | annotation) ("(" ... ")")? | attributes | constraint
 *           | "->" type | ":" member-initialisers
 *
 * Returns NULL if none is at `at`. */
static const Token *read_qualifier(Parser *parser, Decl *function, const Token *at)
{
    switch (at->type) {
    case TOKEN_CONST:
        if (token_starts_line(at) && token_is_word(at + 1) && !parser->unit->is_cxx)
            return NULL;
        function->flags |= DECL_CONST_METHOD;
        return at + 1;
    case TOKEN_AND:
        function->flags |= DECL_RVALUE_METHOD;
        return at + 1;
    case TOKEN_AMPERSAND:
    case TOKEN_TRY:
        return at + 1;
    case TOKEN_NUMBER: /* `void tick(void) interrupt 1 {` */
    case TOKEN_STATIC: /* of a lambda */
    case TOKEN_MODIFIER:
    case TOKEN_CXX_MODIFIER:
        return token_starts_line(at) ? NULL : at + 1;
    case TOKEN_ARROW:
        return read_trailing_return(parser, function, at + 1);
    case TOKEN_COLON:
        function->value = (TokenRange){at + 1, skip_member_initialisers(at + 1)};
        return function->value.end;
    case TOKEN_NAME:
        if (token_spells(at, "override") || token_spells(at, "final"))
            function->flags |= DECL_VIRTUAL;
        else if (token_spells(at, "requires"))
            return parse_skip_constraint(at);
        else if (!is_annotation(parser, function, at))
            return NULL;
        return token_past_call(at);
    case TOKEN_NOEXCEPT:
        return token_past_call(at);
    default: {
        const Token *after = parse_skip_attributes(at);
        return after > at ? after : NULL;
    }
    }
}

/* `__attribute__((alias("other")))` defines the name. */
static bool is_alias(TokenRange tail)
{
    for (const Token *at = tail.first; at < tail.end; at++)
        if (at->type == TOKEN_NAME && at[1].type == TOKEN_OPEN_PAREN &&
            (token_spells(at, "alias") || token_spells(at, "__alias__")))
            return true;
    return false;
}

static bool starts_other_arm(const Unit *unit, const Token *at)
{
    return token_starts_line(at) && unit_holds(unit, at->text) &&
           directives_exclude(&unit->directives, at[-1].text - (at[-1].length == 0), at->text);
}

bool parse_shares_body(const Parser *parser, const Token *at)
{
    enum { MOST_STEPS = 200 };
    if (!token_is_word(at) || !starts_other_arm(parser->unit, at))
        return false;
    for (int steps = 0; steps < MOST_STEPS && !token_ends_statement(at);
         steps++, at = token_next(at))
        if (at->type == TOKEN_OPEN_BRACE)
            return true;
    return false;
}

/* more-bodies = ("catch" "(" parameter ")" block)*
 *             | (":" member-initialisers)? block               in another arm of an #if */
static const Token *skip_more_bodies(const Parser *parser, const Token *at)
{
    for (;;) {
        const Token *brace = at->type == TOKEN_CATCH   ? token_past_call(at)
                             : at->type == TOKEN_COLON ? skip_member_initialisers(at)
                                                       : at;
        if (brace->type != TOKEN_OPEN_BRACE ||
            (at->type != TOKEN_CATCH && !starts_other_arm(parser->unit, at)))
            return at;
        at = parser_hush(at, token_next(brace));
    }
}

/* `auto f(T x) RETURNS(x + 1)` has no `;`, so its last macro must hold the body. */
static bool ends_with_body_macro(const Token *first, const Token *at)
{
    return at > first && !token_ends_statement(at) && token_is_word(at) && token_starts_line(at) &&
           at[-1].type == TOKEN_CLOSE_PAREN && token_is_in_capitals(token_partner(at - 1) - 1);
}

/* function-tail = (old-style-declarations | qualifier*) block more-bodies
 *               | qualifier* ("=" ("0" | "default" | "delete" ("(" string ")")?))? */
const Token *parse_function_tail(Parser *parser, Decl *function, const Token *at)
{
    const Token *first = at;
    const Token *body =
        function->parameters ? parse_old_style_body(parser, function->parameters, at) : NULL;
    if (body)
        at = body;
    for (const Token *next; (next = read_qualifier(parser, function, at));)
        at = next;
    if (at->type == TOKEN_OPEN_BRACE) {
        parser_hush(first, at);
        function->body = at;
        return function->flags & DECL_LAMBDA ? token_next(at)
                                             : skip_more_bodies(parser, token_next(at));
    }
    bool is_defined = (at->type == TOKEN_ASSIGN && token_is_word(at + 1)) ||
                      parse_shares_body(parser, at) || ends_with_body_macro(first, at);
    function->flags |= is_defined || is_alias((TokenRange){first, at}) ? 0 : DECL_ONLY_DECLARES;
    if (at->type == TOKEN_ASSIGN && !token_ends_group(at + 1)) {
        function->flags |= at[1].type == TOKEN_DELETE ? DECL_DELETED : 0;
        at = token_is_word(at + 1) ? token_past_call(at + 1) : token_next(at + 1);
    }
    return parser_hush(first, at);
}
