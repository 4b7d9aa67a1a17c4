/* Looking ahead, with nothing declared: over names with their qualifiers, attributes and values,
 * and into the parentheses after a name. */
#include "syntax/c_parser/parser.h"

/* word = "::"? ("template"? name template-arguments? "::")*
 *        ("~"? name ("##" token)* | operator) template-arguments? attributes */
Word parse_word(const Token *at)
{
    Word word = {.first = at};
    at += at->type == TOKEN_SCOPE;
    for (;;) {
        at += at->type == TOKEN_TEMPLATE;
        at += at->type == TOKEN_TILDE && at[1].type == TOKEN_NAME;
        if (at->type == TOKEN_OPERATOR) {
            word.name = at;
            at = token_skip_operator(at);
            const Token *after = token_skip_angles(at);
            at = after ? after : at;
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
    if (at->type == TOKEN_OPEN_SQUARE && at[1].type == TOKEN_OPEN_SQUARE &&
        token_next(at)->type == TOKEN_OPEN_PAREN)
        at = token_next(at);
    word.end = at > word.first ? at : at + 1;
    word.call = word.name && at->type == TOKEN_OPEN_PAREN ? at : NULL;
    return word;
}

/* attributes = ("[[" ... "]]" | ("__attribute__" | "alignas" | "asm" | ...) "(" ... ")")* */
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

static bool is_trailing_attribute(const Token *at, Trailing place)
{
    bool is_on_line = !token_starts_line(at);
    if (at->type != TOKEN_NAME) /* `void (C::*method)() const noexcept` */
        return place == TRAILING_DECLARATOR && is_on_line &&
               (at->type == TOKEN_CONST || at->type == TOKEN_NOEXCEPT ||
                at->type == TOKEN_MODIFIER);
    MacroLikeness likeness = token_macro_likeness(at);
    if (likeness == LIKENESS_RESERVED || (likeness == LIKENESS_CAPITALS && is_on_line))
        return true;
    return place == TRAILING_DECLARATOR &&
           (is_on_line ||
            (token_is_in_capitals(at) && token_past_call(at)->type == TOKEN_SEMICOLON));
}

const Token *parse_skip_trailing(const Token *at, Trailing place)
{
    enum { MOST_ATTRIBUTES = 16 }; /* keeps a long line of macros linear */
    for (int count = 0; count < MOST_ATTRIBUTES; count++) {
        const Token *after =
            is_trailing_attribute(at, place) ? token_past_call(at) : parse_skip_attributes(at);
        if (after == at)
            break;
        at = after;
    }
    return at;
}

const Token *parse_skip_value(const Token *at)
{
    while (at->type != TOKEN_COMMA && !token_ends_statement(at)) {
        const Token *after = at[-1].type == TOKEN_NAME ? token_skip_call_angles(at) : NULL;
        if (at[-1].type == TOKEN_CLOSE_SQUARE && token_is_keyword(at + 1))
            after = token_skip_angles(at); /* `[]<class T, class U>` */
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

const Token *parse_parameter_list(const Token *at)
{
    if (at->type != TOKEN_NAME)
        return at->type == TOKEN_OPEN_PAREN ? at : NULL;
    const Token *inner = at + 2;
    if (at[1].type != TOKEN_OPEN_PAREN || inner->type != TOKEN_OPEN_PAREN ||
        token_next(inner) != token_partner(at + 1))
        return NULL;
    /* `ATTRIBUTE((packed))` and `ATTRIBUTE((const))` have the same form. */
    ListLook look = parse_list_look(inner);
    if (look == LOOKS_LIKE_VALUES || (inner->value == 2 && inner[1].type == TOKEN_CONST))
        return NULL;
    bool is_attribute =
        str_contains(token_text(at), STR("ttr")) || str_contains(token_text(at), STR("TTR"));
    return look == LOOKS_LIKE_PARAMETERS ||
                   (!is_attribute && token_is_in_capitals(at) && !token_is_in_capitals(inner + 1))
               ? inner
               : NULL;
}

/* nested = "(" convention* ("*" | "&" | "&&" | "^" | class "::" "*") ... ")" suffix
 *        | "(" convention name ")" suffix                      where the macro holds the `*` */
bool parse_opens_declarator(const Token *paren)
{
    enum { MOST_CONVENTIONS = 3 };
    const Token *after = token_next(paren);
    if (!parse_parameter_list(after) &&
        (after->type != TOKEN_OPEN_SQUARE || after[1].type == TOKEN_OPEN_SQUARE))
        return false;
    const Token *at = parse_skip_attributes(paren + 1);
    for (int count = 0;
         count < MOST_CONVENTIONS && (at->type == TOKEN_NAME || at->type == TOKEN_SCOPE); count++) {
        Word word = parse_word(at);
        if (word.name && count > 0 && token_closes(word.end))
            return after->type == TOKEN_OPEN_PAREN;
        /* `(pascal *name)` leans to one side, as `f(a * b)` does not. */
        bool leans = word.end->type == TOKEN_STAR && !token_touches_next(word.end - 1) &&
                     token_touches_next(word.end) && word.end[1].type == TOKEN_NAME &&
                     token_closes(word.end + 2) && !token_touches_next(paren - 1);
        if (word.name && token_macro_likeness(word.name) == LIKENESS_NONE && !leans)
            return false;
        at = word.end;
    }
    return token_is_pointer_mark(at) || token_is_caret(at);
}

static ListLook item_look(TokenRange item)
{
    const Token *at = item.first;
    if (at->type == TOKEN_ELLIPSIS || at->type == TOKEN_ATTRIBUTE ||
        (at->type == TOKEN_OPEN_SQUARE && at[1].type == TOKEN_OPEN_SQUARE))
        return LOOKS_LIKE_PARAMETERS;
    if (token_is_keyword(at)) {
        if (at->type == TOKEN_BUILTIN && at[1].type == TOKEN_OPEN_PAREN &&
            token_next(at + 1) == item.end && parse_list_has_literal(at + 1))
            return LOOKS_LIKE_VALUES; /* `float(1)` */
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

/* `T x`, `const T &x` and `char *s`; but not `struct s`, `const T` or `a * b`. */
static bool is_named_parameter(TokenRange item)
{
    const Token *name = item.end - 1;
    if (name <= item.first || name->type != TOKEN_NAME || item_look(item) != LOOKS_LIKE_PARAMETERS)
        return false;
    if (token_is_pointer_mark(name - 1))
        return name - item.first > 2 ||
               token_touches_next(name - 2) != token_touches_next(name - 1);
    return name[-1].type == TOKEN_NAME || name[-1].type == TOKEN_BUILTIN ||
           name[-1].type == TOKEN_GREATER || name[-1].type == TOKEN_ELLIPSIS;
}

bool parse_list_has_type(const Token *paren)
{
    for (TokenRange rest = token_inside(paren); rest.first < rest.end;)
        if (item_look(token_take_item(&rest, SPLIT_TYPES)) == LOOKS_LIKE_PARAMETERS)
            return true;
    return false;
}

bool parse_list_names_parameter(const Token *paren)
{
    for (TokenRange rest = token_inside(paren); rest.first < rest.end;)
        if (is_named_parameter(token_take_item(&rest, SPLIT_TYPES)))
            return true;
    return false;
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

/* `function<void(Node *name)>`, and the second list of `void (*handler(int))(int name)`. */
const Token *parse_function_type_around(const Decl *scope, const Token *name)
{
    if (name->type != TOKEN_NAME ||
        (name[1].type != TOKEN_COMMA && name[1].type != TOKEN_CLOSE_PAREN) ||
        (!token_is_pointer_mark(name - 1) && !token_is_word(name - 1) &&
         name[-1].type != TOKEN_GREATER))
        return NULL;
    const Token *paren = token_closes(name + 1) ? token_partner(name + 1) : token_enclosing(name);
    if (!paren || paren->type != TOKEN_OPEN_PAREN || paren == scope->parameters ||
        !token_range_holds(scope->extent, paren))
        return NULL;
    const Token *after = token_next(paren);
    bool is_argument =
        after->type == TOKEN_GREATER && token_touches_next(after - 1) && token_angles_start(after);
    bool is_result = kind_is_function(scope->kind) && scope->parameters &&
                     paren == token_next(scope->parameters) + 1 &&
                     paren[-1].type == TOKEN_CLOSE_PAREN;
    return (is_argument || is_result) && parse_list_names_parameter(paren) ? paren : NULL;
}
