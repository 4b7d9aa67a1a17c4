#include "resolve/c/expression.h"

#include "resolve/c/lookup.h"
#include "resolve/c/operands.h"
#include "syntax/c_lexer/usage.h"

/* Binary operators, from the most tightly binding, in no more ranks than types need. */
typedef enum {
    BINDS_NOTHING,
    BINDS_PRODUCT,
    BINDS_ARITHMETIC,
    BINDS_COMPARISON,
    BINDS_ASSIGNMENT,
    BINDS_COMMA,
} Looseness;

static Type read_new(ExpressionReader *reader)
{
    const Token *first = reader->at + 1;
    first = first->type == TOKEN_OPEN_PAREN ? token_next(first) : first;
    const Token *end = first;
    while (end < reader->end && !token_opens(end))
        end = end->type == TOKEN_NAME ? type_name_end(end) : end + 1;
    Type type = reader_spelled(reader, (TokenRange){first, end});
    type.pointers++;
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

static Looseness looseness(const Token *token)
{
    switch (token->type) {
    case TOKEN_COMMA:
        return BINDS_COMMA;
    case TOKEN_ASSIGN:
    case TOKEN_UPDATE:
    case TOKEN_QUESTION:
        return BINDS_ASSIGNMENT;
    case TOKEN_GREATER:
        return token[1].type == TOKEN_GREATER || token[-1].type == TOKEN_GREATER ? BINDS_ARITHMETIC
                                                                                 : BINDS_COMPARISON;
    case TOKEN_COMPARE:
    case TOKEN_AND:
    case TOKEN_LESS:
        return BINDS_COMPARISON;
    case TOKEN_ARITHMETIC:
    case TOKEN_AMPERSAND:
    case TOKEN_SIGN:
        return BINDS_ARITHMETIC;
    case TOKEN_STAR:
        return BINDS_PRODUCT;
    default:
        return BINDS_NOTHING;
    }
}

/* Would a binary operator be next? `after_operand` says the same of the token before. */
static bool ends_operand(const Token *token, bool after_operand)
{
    if (token->type == TOKEN_STEP)
        return after_operand;
    if (token->type == TOKEN_OPEN_PAREN)
        return after_operand || !usage_is_cast(token);
    return looseness(token) == BINDS_NOTHING && token->type != TOKEN_NOT &&
           token->type != TOKEN_TILDE;
}

/* The first of the most loosely binding operators, or NULL. */
static const Token *find_operator(const ExpressionReader *reader)
{
    const Token *best = NULL;
    bool after_operand = false;
    for (const Token *at = reader->at; at < reader->end && at->type != TOKEN_NEW;) {
        const Token *after = at[-1].type == TOKEN_NAME ? token_skip_call_angles(at) : NULL;
        if (after) {
            at = after;
            continue;
        }
        if (after_operand && looseness(at) > (best ? looseness(best) : BINDS_NOTHING))
            best = at;
        after_operand = ends_operand(at, after_operand);
        at = token_next(at);
    }
    return best;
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

static Type of_arithmetic(const ExpressionReader *reader, const Token *mark)
{
    Type left = reader_part(reader, reader->at, mark);
    bool is_shift = mark->type == TOKEN_GREATER || token_spells(mark, "<<");
    if (is_shift || (left.form == TYPE_RECORD && left.decl->kind != KIND_ENUM && !left.pointers))
        return left;
    Type right = reader_part(reader, mark + 1, reader->end);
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

static Type read_expression(ExpressionReader *reader)
{
    const Token *mark = find_operator(reader);
    if (!mark)
        return read_unary(reader);
    if (mark->type == TOKEN_COMMA)
        return reader_part(reader, mark + 1, reader->end);
    if (mark->type == TOKEN_QUESTION)
        return of_choice(reader, mark);
    if (mark->type == TOKEN_ASSIGN || mark->type == TOKEN_UPDATE)
        return reader_part(reader, reader->at, mark);
    return looseness(mark) == BINDS_COMPARISON ? type_builtin(BUILTIN_BOOL)
                                               : of_arithmetic(reader, mark);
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

Type expression_receiver(Viewpoint *view, Spot access)
{
    const Token *first = usage_chain_start(access.token + 1);
    ExpressionReader reader = {view, access.scope, NULL, first, access.token};
    /* With nothing before it, it is a designator. */
    Type type =
        first == access.token ? operands_read(&reader) : reader_part(&reader, first, access.token);
    return access.token->type == TOKEN_ARROW ? expression_arrow(view, type) : type;
}
