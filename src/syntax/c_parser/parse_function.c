/* What follows a function's parameter list: qualifiers, annotations, a trailing return type,
 * member initialisers, and the body or the end of the prototype. */
#include "syntax/c_parser/parser.h"

enum { MOST_OLD_STYLE_TOKENS = 400 };

/* The `{` of the body, past `: a(1), b{2}`. */
static const Token *skip_member_initialisers(const Token *at)
{
    for (; !token_ends_statement(at); at = token_next(at))
        if (at->type == TOKEN_OPEN_BRACE && at[-1].type != TOKEN_NAME &&
            at[-1].type != TOKEN_GREATER)
            break;
    return at;
}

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

/* The body after the declarations in `f(a, b) int a, b; {`, or NULL. */
static const Token *find_old_style_body(const Decl *function, const Token *at)
{
    if (!token_is_word(at) || function->parameters[1].type != TOKEN_NAME ||
        parse_list_look(function->parameters) != LOOKS_LIKE_EITHER)
        return NULL;
    for (const Token *first = at; at - first < MOST_OLD_STYLE_TOKENS && !token_ends_group(at);
         at = token_next(at))
        if (at->type == TOKEN_OPEN_BRACE)
            return at[-1].type == TOKEN_SEMICOLON ? at : NULL;
    return NULL;
}

/* Is this name an annotation of the function, and not the start of the next declaration? */
static bool is_annotation(const Token *name)
{
    if (!token_starts_line(name) || token_macro_likeness(name) == LIKENESS_RESERVED)
        return true;
    const Token *after = token_past_call(name);
    return after->type == TOKEN_OPEN_BRACE || after->type == TOKEN_SEMICOLON ||
           after->type == TOKEN_COLON || after->type == TOKEN_ASSIGN ||
           (after->type == TOKEN_NAME && token_macro_likeness(name) == LIKENESS_CAPITALS &&
            token_macro_likeness(after) == LIKENESS_CAPITALS);
}

/* Returns NULL if `at` is no part of the tail. */
static const Token *read_qualifier(Parser *parser, Decl *function, const Token *at)
{
    switch (at->type) {
    case TOKEN_CONST:
        function->flags |= DECL_CONST_METHOD;
        return at + 1;
    case TOKEN_AND:
        function->flags |= DECL_RVALUE_METHOD;
        return at + 1;
    case TOKEN_AMPERSAND:
    case TOKEN_TRY:
        return at + 1;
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
        else if (!is_annotation(at))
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

const Token *parse_function_tail(Parser *parser, Decl *function, const Token *at)
{
    const Token *first = at;
    bool is_old_style = !parser->unit->is_cxx && function->parameters;
    const Token *body = is_old_style ? find_old_style_body(function, at) : NULL;
    if (body)
        at = body;
    for (const Token *next; (next = read_qualifier(parser, function, at));)
        at = next;
    if (at->type == TOKEN_OPEN_BRACE) {
        parser_hush(first, at);
        function->body = at;
        const Token *end = token_next(at);
        while (end->type == TOKEN_CATCH && end[1].type == TOKEN_OPEN_PAREN &&
               token_next(end + 1)->type == TOKEN_OPEN_BRACE)
            end = parser_hush(end, token_next(token_next(end + 1)));
        return end;
    }
    bool is_defined = at->type == TOKEN_ASSIGN && token_is_word(at + 1);
    function->flags |= is_defined || is_alias((TokenRange){first, at}) ? 0 : DECL_ONLY_DECLARES;
    if (at->type == TOKEN_ASSIGN && !token_ends_group(at + 1)) {
        function->flags |= at[1].type == TOKEN_DELETE ? DECL_DELETED : 0;
        at = token_next(at + 1);
    }
    return parser_hush(first, at);
}
