#include "syntax/c_lexer/usage.h"

enum { MOST_CHAIN_LINKS = 400, MOST_WRAPPINGS = 32 };

static bool ends_operand(const Token *token)
{
    return token->type == TOKEN_NAME || token->type == TOKEN_CLOSE_PAREN ||
           token->type == TOKEN_CLOSE_SQUARE || token->type == TOKEN_NUMBER ||
           token->type == TOKEN_STRING || token->type == TOKEN_CHARACTER;
}

/* Do these parentheses hold the condition of a statement? */
static bool is_condition(const Token *paren)
{
    return paren[-1].type >= TOKEN_IF && paren[-1].type <= TOKEN_WHILE &&
           paren[-1].type != TOKEN_ELSE;
}

bool usage_is_cast(const Token *paren)
{
    const Token *last = token_partner(paren) - 1;
    const Token *after = token_next(paren);
    if (last == paren || !(token_is_word(paren + 1) || paren[1].type == TOKEN_SCOPE) ||
        paren[-1].type == TOKEN_NAME || paren[-1].type == TOKEN_SIZEOF ||
        paren[-1].type == TOKEN_TYPEOF || is_condition(paren))
        return false;
    if (token_is_pointer_mark(last) ||
        (token_is_keyword(paren + 1) && paren[1].type <= TOKEN_ENUM &&
         paren[1].type != TOKEN_SIZEOF))
        return true;
    for (const Token *at = paren + 1; at <= last; at++)
        if (!token_is_word(at) && at->type != TOKEN_SCOPE && at->type != TOKEN_LESS &&
            at->type != TOKEN_GREATER)
            return false;
    return after->type == TOKEN_NAME || after->type == TOKEN_NUMBER ||
           after->type == TOKEN_OPEN_BRACE || after->type == TOKEN_OPEN_PAREN ||
           after->type == TOKEN_SIZEOF || after->type == TOKEN_TILDE;
}

/* The `f` of `f(x)` or `f<T>(x)`, the `a` of `a[i]`, the first `)` of `f()(x)`. NULL if the bracket
 * begins an operand, as the second does in `if (a) (b)` and `(T *)(p)`. */
static const Token *applied_to(const Token *opener)
{
    const Token *before = opener - 1;
    if (before->type == TOKEN_GREATER) {
        const Token *less = token_angles_start(before);
        return less && token_skip_call_angles(less) == opener ? less - 1 : NULL;
    }
    if (before->type == TOKEN_CLOSE_PAREN) {
        const Token *paren = token_partner(before);
        bool is_prefix = opener->type != TOKEN_OPEN_BRACE && usage_is_cast(paren);
        bool is_loop_macro = opener->type == TOKEN_OPEN_PAREN && token_starts_line(opener);
        return is_condition(paren) || is_prefix || is_loop_macro ? NULL : before;
    }
    return ends_operand(before) || before->type == TOKEN_TYPEOF ? before : NULL;
}

const Token *usage_chain_start(const Token *last)
{
    const Token *at = last;
    for (int links = 0; links < MOST_CHAIN_LINKS; links++) {
        const Token *before;
        if (at->type == TOKEN_STEP && ends_operand(at - 1)) {
            before = at - 1;
        } else if (at->type == TOKEN_GREATER) {
            before = token_angles_start(at);
            before = before ? before - 1 : NULL;
        } else if (token_closes(at)) {
            at = token_partner(at);
            before = applied_to(at);
        } else {
            at -= at[-1].type == TOKEN_TEMPLATE ||
                  (at[-1].type == TOKEN_TILDE && token_is_access(at - 2));
            if (!token_is_access(at - 1) && at[-1].type != TOKEN_SCOPE)
                return at;
            at--;
            bool continues = ends_operand(at - 1) || at[-1].type == TOKEN_GREATER ||
                             at[-1].type == TOKEN_STEP ||
                             (at[-1].type == TOKEN_CLOSE_BRACE && at->type == TOKEN_DOT);
            if (at->type == TOKEN_SCOPE && at[-1].type == TOKEN_CLOSE_PAREN)
                continues = token_partner(at - 1)[-1].type == TOKEN_TYPEOF;
            before = continues ? at - 1 : NULL;
        }
        if (!before)
            return at;
        at = before;
    }
    return at;
}

const Token *usage_part_end(const Token *name)
{
    const Token *last = name;
    for (int links = 0; links < MOST_CHAIN_LINKS; links++) {
        if (last[1].type == TOKEN_DOT && last[2].type == TOKEN_NAME)
            last += 2;
        else if (last[1].type == TOKEN_OPEN_SQUARE)
            last = token_partner(last + 1);
        else
            break;
    }
    return last;
}

const Token *usage_call(const Token *name)
{
    const Token *after = token_skip_call_angles(name + 1);
    after = after ? after : name + 1;
    if (after->type == TOKEN_OPEN_PAREN)
        return after;
    const Token *after_templates = token_skip_angles(after);
    return token_skip_launch(after_templates ? after_templates : after);
}

bool usage_is_offsetof(Str name)
{
    return str_list_has("offsetof __builtin_offsetof G_STRUCT_OFFSET FIELD_OFFSET", name);
}

TokenRange usage_offsetof_type(const Token *name)
{
    const Token *paren = name[-1].type == TOKEN_COMMA ? token_enclosing(name) : NULL;
    if (paren && usage_is_offsetof(token_text(paren - 1)))
        return (TokenRange){paren + 1, name - 1};
    return (TokenRange){0};
}

/* The `*` of `= *p` and `(T)*p`, but not of `a * p`. */
static bool is_unary(const Token *mark)
{
    if (mark[-1].type != TOKEN_CLOSE_PAREN)
        return !ends_operand(mark - 1);
    const Token *paren = token_partner(mark - 1);
    return is_condition(paren) || usage_is_cast(paren) || token_starts_line(mark);
}

/* `(a)`, but not `f(a)`, `if (a)` or `sizeof(a)`. */
static bool only_groups(const Token *paren)
{
    return !applied_to(paren) && !is_condition(paren) && paren[-1].type != TOKEN_SIZEOF;
}

/* The `(` of the call of which `range` is a whole argument, or NULL. */
static const Token *call_with_argument(TokenRange range)
{
    bool is_item =
        (range.first[-1].type == TOKEN_OPEN_PAREN || range.first[-1].type == TOKEN_COMMA) &&
        (range.end->type == TOKEN_CLOSE_PAREN || range.end->type == TOKEN_COMMA);
    const Token *paren = is_item ? token_enclosing(range.first) : NULL;
    return paren && paren->type == TOKEN_OPEN_PAREN && applied_to(paren) ? paren : NULL;
}

/* `(*f)(x)`, `(p->f)(x)`, `(f)()` and `(std::max)(a, b)` call. `(T)(x)` may be a cast. */
static bool holds_callee(const Token *paren)
{
    if (!usage_is_cast(paren))
        return true;
    const Token *arguments = token_next(paren);
    return arguments->value == 1 || token_item(arguments, 1, SPLIT_VALUES).first;
}

/* `steps[state]()` */
static bool calls_element(const Token *name)
{
    const Token *after = name + 1;
    while (after->type == TOKEN_OPEN_SQUARE && after[1].type != TOKEN_CLOSE_SQUARE)
        after = token_next(after);
    return after > name + 1 && after->type == TOKEN_OPEN_PAREN &&
           usage_chain_start(name)[-1].type != TOKEN_NEW;
}

/* Works outward through `*`, `&`, casts and parentheses, counting how far from the thing itself the
 * expression has come: `*(T *)&x = 1` writes x. */
Usage usage_of(const Token *name)
{
    Usage usage = {.is_called = usage_call(name) || calls_element(name)};
    TokenRange range = {usage_chain_start(name), name + 1};
    int addresses = 0;
    for (int i = 0; i < MOST_WRAPPINGS && !usage.is_called; i++) {
        const Token *before = range.first - 1;
        const Token *after = range.end;
        bool is_selected = token_is_access(after) || after->type == TOKEN_OPEN_SQUARE ||
                           after->type == TOKEN_SCOPE;
        if (is_selected)
            return usage;
        if (after->type == TOKEN_STEP || before->type == TOKEN_STEP) {
            usage.is_written = addresses == 0 && (after->type == TOKEN_STEP || is_unary(before));
            return usage;
        }
        if ((before->type == TOKEN_STAR || before->type == TOKEN_AMPERSAND) && is_unary(before)) {
            addresses += before->type == TOKEN_STAR ? -1 : 1;
            range.first--;
        } else if (before->type == TOKEN_CLOSE_PAREN && usage_is_cast(token_partner(before))) {
            range.first = token_partner(before);
        } else if (before->type == TOKEN_OPEN_PAREN && token_partner(before) == after &&
                   only_groups(before)) {
            range = (TokenRange){before, after + 1};
            usage.is_called = range.end->type == TOKEN_OPEN_PAREN && holds_callee(before);
        } else {
            break;
        }
    }
    usage.is_address = addresses > 0;
    usage.is_written = addresses == 0 && !usage.is_called &&
                       (range.end->type == TOKEN_ASSIGN || range.end->type == TOKEN_UPDATE);
    usage.sign = usage.is_written && range.end->type == TOKEN_ASSIGN ? range.end : NULL;
    usage.call = addresses >= 0 ? call_with_argument(range) : NULL;
    return usage;
}

bool usage_is_cast_keyword(const Token *name)
{
    return token_spells(name, "static_cast") || token_spells(name, "const_cast") ||
           token_spells(name, "dynamic_cast") || token_spells(name, "reinterpret_cast");
}
