#include "resolve/c/expression.h"

#include "resolve/c/lookup.h"
#include "resolve/c/operands.h"
#include "resolve/c/operator_uses.h"
#include "syntax/c_lexer/precedence.h"
#include "syntax/c_lexer/usage.h"

static Type read_new(ExpressionReader *reader)
{
    const Token *first = reader->at + 1;
    first = first->type == TOKEN_OPEN_PAREN ? token_next(first) : first;
    const Token *end = first;
    while (end < reader->end && !token_opens(end))
        end = end->type == TOKEN_NAME ? type_name_end(end) : end + 1;
    /* To the parser of types, `a::B(` would begin a constructor's definition. */
    Type type = first->type == TOKEN_NAME && type_name_end(type_last_name(first)) == end
                    ? type_of_name(reader->view, reader->scope, first, NULL, reader->bindings)
                    : reader_spelled(reader, (TokenRange){first, end});
    type.pointers++;
    type.is_temporary = true;
    return type;
}

static bool is_cast(const ExpressionReader *reader, const Token *paren)
{
    if (paren->type != TOKEN_OPEN_PAREN || token_next(paren) >= reader->end ||
        token_next(paren)->type == TOKEN_OPEN_BRACE)
        return false;
    const Token *after = token_next(paren);
    if (token_is_word(after) || after->type == TOKEN_NUMBER)
        return true;
    /* Only a lookup tells the cast `(a)(b)` from the call. */
    if (token_partner(paren) == paren + 2 && paren[1].type == TOKEN_NAME &&
        after->type == TOKEN_OPEN_PAREN) {
        Matches found = lookup_name(reader->view, (Spot){reader->scope, paren + 1},
                                    token_text(paren + 1), WANT_ANY, reader->bindings);
        return found.len == 0 || kind_is_type(found.items[0].decl->kind);
    }
    return usage_is_cast(paren);
}

static Type read_unary(ExpressionReader *reader)
{
    const Token *first = reader->at;
    if (is_cast(reader, first))
        return reader_spelled(reader, token_inside(first));
    Type type;
    switch (first->type) {
    case TOKEN_STAR:
        return expression_dereference(reader->view, reader_part(reader, first + 1, reader->end));
    case TOKEN_AMPERSAND:
        type = reader_part(reader, first + 1, reader->end);
        type.pointers += !type.is_callable;
        type.is_array = false;
        type.is_temporary = true;
        return type;
    case TOKEN_NOT:
        return type_builtin(BUILTIN_BOOL);
    case TOKEN_SIZEOF:
        return type_builtin(BUILTIN_UNSIGNED_LONG);
    case TOKEN_NEW:
        return read_new(reader);
    case TOKEN_SIGN:
    case TOKEN_TILDE:
    case TOKEN_STEP:
    case TOKEN_MODIFIER:
        return reader_part(reader, first + 1, reader->end);
    default:
        return operands_read(reader);
    }
}

/* Of `a ? b : c` and `a ?: c`, the arm that says more. */
static Type of_choice(const ExpressionReader *reader, const Token *question)
{
    const Token *colon = question + 1;
    for (int open = 1; colon < reader->end; colon = token_next(colon)) {
        open += (colon->type == TOKEN_QUESTION) - (colon->type == TOKEN_COLON);
        if (open == 0)
            break;
    }
    Type type = colon == question + 1 ? reader_part(reader, reader->at, question)
                                      : reader_part(reader, question + 1, colon);
    if (type.form == TYPE_RECORD || colon >= reader->end)
        return type;
    Type other = reader_part(reader, colon + 1, reader->end);
    bool says_less =
        !type_is_known(type) || (type.form == TYPE_BUILTIN && other.form != TYPE_BUILTIN);
    return says_less && !type_is_builtin(other, BUILTIN_NULL) ? other : type;
}

/* By the language's own operators, or by the habits of a class whose operator is not found. */
static Type of_arithmetic(Precedence precedence, Type left, Type right)
{
    if (precedence == BINDS_SHIFT ||
        (left.form == TYPE_RECORD && left.decl->kind != KIND_ENUM && !left.pointers))
        return left;
    if (left.pointers && right.pointers)
        return type_builtin(BUILTIN_LONG);
    if (!type_is_known(left) || !type_is_known(right))
        return left.pointers && left.form == TYPE_RECORD ? left : (Type){0};
    if (right.form == TYPE_EXTERNAL || (right.form == TYPE_RECORD && right.decl->kind != KIND_ENUM))
        return right;
    if (left.pointers || left.form != TYPE_BUILTIN || right.form != TYPE_BUILTIN)
        return left;
    Builtin wider = left.builtin > right.builtin ? left.builtin : right.builtin;
    return right.pointers ? right : type_builtin(wider > BUILTIN_INT ? wider : BUILTIN_INT);
}

/* `a + b - c` is read from the left in a loop, since `out << a << b` can go on for a page. */
static Type of_chain(const ExpressionReader *reader, const Token *sign, Precedence precedence)
{
    Type left = reader_part(reader, reader->at, sign);
    while (sign < reader->end) {
        const Token *first = precedence_sign_end(sign);
        const Token *next = precedence_next(first, reader->end);
        while (next < reader->end && precedence_of(next) != precedence)
            next = precedence_next(precedence_sign_end(next), reader->end);
        CallValue operands[] = {{{reader->at, sign}, left, true},
                                {{first, next}, reader_part(reader, first, next), true}};
        Type result = operator_uses_result(reader->view, (Spot){reader->scope, sign}, operands,
                                           reader->bindings);
        left = type_is_known(result) ? result : of_arithmetic(precedence, left, operands[1].type);
        sign = next;
    }
    return left;
}

/* The first of the most loosely binding operators, or NULL. */
static const Token *find_operator(const ExpressionReader *reader)
{
    const Token *best = NULL;
    if (reader->at->type == TOKEN_NEW)
        return NULL;
    for (const Token *at = precedence_next(token_next(reader->at), reader->end); at < reader->end;
         at = precedence_next(precedence_sign_end(at), reader->end))
        if (!best || precedence_of(at) > precedence_of(best))
            best = at;
    return best;
}

static Type read_expression(ExpressionReader *reader)
{
    const Token *mark = find_operator(reader);
    if (!mark)
        return read_unary(reader);
    if (mark->type == TOKEN_COMMA)
        return reader_part(reader, mark + 1, reader->end);
    if (mark->type == TOKEN_QUESTION)
        return of_choice(reader, mark);
    Precedence precedence = precedence_of(mark);
    if (precedence == BINDS_ASSIGNMENT)
        return reader_part(reader, reader->at, mark);
    bool is_truth =
        precedence == BINDS_ORDER || precedence == BINDS_EQUALITY || precedence >= BINDS_AND;
    return is_truth ? type_builtin(BUILTIN_BOOL) : of_chain(reader, mark, precedence);
}

Type expression_type(Viewpoint *view, Decl *scope, TokenRange tokens, const Bindings *bindings)
{
    if (tokens.first >= tokens.end)
        return (Type){0};
    MEMO(Type, types, MEMO_UNTIL_TRIM);
    uint64_t key = memo_key(tokens.first, tokens.end, memo_key(bindings, view->file, 0));
    Type *type = memo_find(view, types, key);
    if (type || !limits_enter(view))
        return type ? *type : (Type){0};
    type = memo_begin(view, types, key);
    *type = read_expression(&(ExpressionReader){view, scope, bindings, tokens.first, tokens.end});
    limits_leave(view);
    memo_end(view, type);
    return *type;
}

Type expression_receiver(Viewpoint *view, Spot access, const Bindings *bindings)
{
    const Token *first = usage_chain_start(access.token + 1);
    ExpressionReader reader = {view, access.scope, bindings, first, access.token};
    /* With nothing before it, it is a designator. */
    Type type =
        first == access.token ? operands_read(&reader) : reader_part(&reader, first, access.token);
    return access.token->type == TOKEN_ARROW ? expression_arrow(view, type) : type;
}
