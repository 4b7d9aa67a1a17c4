/* Looking ahead, with nothing declared: over names with their qualifiers, attributes and values,
 * and into the parentheses after a name. */
#include "syntax/c_parser/parser.h"

/* From `operator` to the parameter list. */
static const Token *skip_operator(const Token *keyword)
{
    enum { MOST_TOKENS = 32 };
    const Token *at = keyword + 1;
    if (at->type == TOKEN_OPEN_PAREN)
        return token_next(at);
    while (at - keyword < MOST_TOKENS && at->type != TOKEN_OPEN_PAREN && !token_ends_statement(at))
        at = token_next(at);
    return at;
}

Word parse_word(const Token *at)
{
    Word word = {.first = at};
    at += at->type == TOKEN_SCOPE;
    for (;;) {
        at += at->type == TOKEN_TEMPLATE;
        at += at->type == TOKEN_TILDE && at[1].type == TOKEN_NAME;
        if (at->type == TOKEN_OPERATOR) {
            word.name = at;
            at = skip_operator(at);
            break;
        }
        if (at->type != TOKEN_NAME) {
            word.name = NULL; /* `Class::*` */
            break;
        }
        word.name = at++;
        while (at->type == TOKEN_PASTE && !token_ends_group(at + 1) && !token_opens(at + 1))
            at += 2;
        const Token *after = token_skip_angles(at);
        at = after ? after : at;
        if (at->type != TOKEN_SCOPE)
            break;
        at++;
    }
    word.end = at > word.first ? at : at + 1;
    word.call = word.name && at->type == TOKEN_OPEN_PAREN ? at : NULL;
    return word;
}

const Token *parse_skip_attributes(const Token *at)
{
    const Token *first = at;
    for (;;) {
        if (at->type == TOKEN_ATTRIBUTE) {
            for (at++; at->type == TOKEN_MODIFIER || at->type == TOKEN_GOTO;)
                at++;
            at = at->type == TOKEN_OPEN_PAREN ? token_next(at) : at;
        } else if (at->type == TOKEN_OPEN_SQUARE && at[1].type == TOKEN_OPEN_SQUARE) {
            at = token_next(at);
        } else {
            return parser_hush(first, at);
        }
    }
}

const Token *parse_skip_value(const Token *at)
{
    while (at->type != TOKEN_COMMA && !token_ends_statement(at)) {
        const Token *after = at[-1].type == TOKEN_NAME ? token_skip_call_angles(at) : NULL;
        at = after ? after : token_next(at);
    }
    return at;
}

const Token *parse_skip_statement(const Token *at)
{
    while (!token_ends_statement(at))
        at = token_next(at);
    return at;
}

bool parse_opens_declarator(const Token *paren)
{
    const Token *after = token_next(paren);
    if (after->type != TOKEN_OPEN_PAREN && after->type != TOKEN_OPEN_SQUARE)
        return false;
    const Token *at = paren + 1;
    if (at->type == TOKEN_NAME) {
        Word word = parse_word(at);
        if (word.name && token_macro_likeness(word.name) == LIKENESS_NONE)
            return false;
        at = word.end;
    }
    return at->type == TOKEN_STAR || at->type == TOKEN_AMPERSAND;
}

static ListLook item_look(TokenRange item)
{
    const Token *at = item.first;
    if (at->type == TOKEN_ELLIPSIS || at->type == TOKEN_ATTRIBUTE ||
        (at->type == TOKEN_OPEN_SQUARE && at[1].type == TOKEN_OPEN_SQUARE))
        return LOOKS_LIKE_PARAMETERS;
    if (token_is_keyword(at)) {
        bool computes =
            at->type == TOKEN_SIZEOF || at->type == TOKEN_NEW || at->type == TOKEN_AWAIT;
        return computes ? LOOKS_LIKE_VALUES : LOOKS_LIKE_PARAMETERS;
    }
    if (at->type != TOKEN_NAME && at->type != TOKEN_SCOPE)
        return LOOKS_LIKE_VALUES;
    if (token_spells(at, "true") || token_spells(at, "false") || token_spells(at, "nullptr"))
        return LOOKS_LIKE_VALUES;
    Word word = parse_word(at);
    if (word.end >= item.end)
        return token_spells(at, "bool") ? LOOKS_LIKE_PARAMETERS : LOOKS_LIKE_EITHER;
    if (word.call)
        return parse_opens_declarator(word.call) || token_is_word(token_next(word.call))
                   ? LOOKS_LIKE_PARAMETERS
                   : LOOKS_LIKE_VALUES;
    if (word.end->type == TOKEN_ASSIGN || word.end->type == TOKEN_ELLIPSIS)
        return LOOKS_LIKE_PARAMETERS;
    if (word.end->type == TOKEN_OPEN_SQUARE)
        return LOOKS_LIKE_EITHER;
    bool declares = token_is_word(word.end) ||
                    (token_is_pointer_mark(word.end) && word.end[1].type != TOKEN_NUMBER);
    return declares ? LOOKS_LIKE_PARAMETERS : LOOKS_LIKE_VALUES;
}

ListLook parse_list_look(const Token *paren)
{
    TokenRange rest = token_inside(paren);
    ListLook look = LOOKS_LIKE_PARAMETERS;
    while (rest.first < rest.end && look != LOOKS_LIKE_VALUES) {
        ListLook item = item_look(token_take_item(&rest, SPLIT_TYPES));
        look = item < look ? item : look;
    }
    return look;
}

static bool is_literal(const Token *token)
{
    return token->type == TOKEN_NUMBER || token->type == TOKEN_STRING;
}

bool parse_list_has_literal(const Token *paren)
{
    const Token *last = token_partner(paren) - 1;
    return is_literal(paren + 1) || (is_literal(last) && last[-1].type == TOKEN_COMMA);
}
