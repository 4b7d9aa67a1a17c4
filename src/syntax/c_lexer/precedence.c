#include "syntax/c_lexer/precedence.h"

#include "syntax/c_lexer/usage.h"

static bool is_joined(const Token *first, const Token *second)
{
    return first->text + first->length == second->text &&
           ((token_spells(first, ">") &&
             (token_spells(second, ">") || token_spells(second, ">="))) ||
            (token_spells(first, "<=") && token_spells(second, ">")));
}

const Token *precedence_sign_end(const Token *first)
{
    return first + 1 + is_joined(first, first + 1);
}

Str precedence_sign(const Token *first)
{
    const Token *last = precedence_sign_end(first) - 1;
    return (Str){first->text, (size_t)(last->text - first->text) + last->length};
}

/* The `<` of `f<T>(x)` or `A<T>::b`, if `greater` closes such a one. */
static const Token *angles_closed_by(const Token *greater)
{
    const Token *less = greater->type == TOKEN_GREATER ? token_angles_start(greater) : NULL;
    return less && token_skip_call_angles(less) == greater + 1 ? less : NULL;
}

bool precedence_ends_operand(const Token *token)
{
    while (token->type == TOKEN_STEP)
        token--;
    const Token *before = token_closes(token) ? token_partner(token) - 1 : NULL;
    switch (token->type) {
    case TOKEN_CLOSE_PAREN:
        return !(token_is_control(before) && before->type != TOKEN_RETURN &&
                 before->type != TOKEN_ELSE && before->type != TOKEN_CASE) &&
               !usage_is_cast(before + 1);
    case TOKEN_CLOSE_BRACE:
        return !(before[1].flags & TOKEN_HOLDS_SEMICOLON) &&
               (before->type == TOKEN_NAME || before->type == TOKEN_GREATER);
    case TOKEN_CLOSE_SQUARE:
        return before->type != TOKEN_DELETE;
    case TOKEN_GREATER:
        return angles_closed_by(token) != NULL;
    default:
        return token->type == TOKEN_NAME ||
               (token->type >= TOKEN_NUMBER && token->type <= TOKEN_CHARACTER);
    }
}

Precedence precedence_of_sign(const Token *token)
{
    Str sign = precedence_sign(token);
    switch (token->type) {
    case TOKEN_COMMA:
        return BINDS_COMMA;
    case TOKEN_ASSIGN:
    case TOKEN_UPDATE:
    case TOKEN_QUESTION:
    case TOKEN_COLON:
        return BINDS_ASSIGNMENT;
    case TOKEN_GREATER:
        return sign.len == 1 ? BINDS_ORDER : sign.len == 2 ? BINDS_SHIFT : BINDS_ASSIGNMENT;
    case TOKEN_LESS:
        return BINDS_ORDER;
    case TOKEN_COMPARE:
        return str_is_one_of(sign.ptr[0], "|o")   ? BINDS_OR
               : str_is_one_of(sign.ptr[0], "<>") ? BINDS_ORDER
                                                  : BINDS_EQUALITY;
    case TOKEN_AND:
        return BINDS_AND;
    case TOKEN_AMPERSAND:
        return BINDS_BIT_AND;
    case TOKEN_ARITHMETIC:
        return sign.ptr[0] == '<'                 ? BINDS_SHIFT
               : str_is_one_of(sign.ptr[0], "^x") ? BINDS_BIT_XOR
               : str_is_one_of(sign.ptr[0], "|b") ? BINDS_BIT_OR
                                                  : BINDS_PRODUCT;
    case TOKEN_SIGN:
        return BINDS_SUM;
    case TOKEN_STAR:
        return BINDS_PRODUCT;
    default:
        return BINDS_NOTHING;
    }
}

Precedence precedence_of(const Token *token)
{
    Precedence precedence = precedence_of_sign(token);
    return precedence && (precedence >= BINDS_ASSIGNMENT || precedence_ends_operand(token - 1))
               ? precedence
               : BINDS_NOTHING;
}

const Token *precedence_next(const Token *at, const Token *end)
{
    while (at < end) {
        const Token *after = at[-1].type == TOKEN_NAME ? token_skip_call_angles(at) : NULL;
        if (!after && precedence_of(at))
            return at;
        at = after ? after : token_next(at);
    }
    return end;
}

/* Can the expression not go on through this token, as seen from its right? */
static bool bounds_expression(const Token *token)
{
    if (token->type == TOKEN_CLOSE_BRACE)
        return !precedence_ends_operand(token);
    if (token->type == TOKEN_CLOSE_PAREN)
        return !precedence_ends_operand(token) ? !usage_is_cast(token_partner(token))
                                               : token_is_word(token + 1);
    return token->type == TOKEN_END || token->type == TOKEN_SEMICOLON || token_opens(token) ||
           token_is_control(token) || token->type == TOKEN_NOEXCEPT;
}

TokenRange precedence_left(const Token *sign)
{
    Precedence own = precedence_of(sign);
    const Token *at = sign - 1;
    for (; !bounds_expression(at); at--) {
        const Token *less = angles_closed_by(at);
        Precedence other = less ? BINDS_NOTHING : precedence_of(at - is_joined(at - 1, at));
        if (other > own || other >= BINDS_ASSIGNMENT)
            break;
        at = less ? less : token_closes(at) ? token_partner(at) : at;
    }
    return (TokenRange){at + 1, sign};
}

/* From `first` up to the first binary operator that binds as loosely as `least`. */
static TokenRange up_to(const Token *first, Precedence least)
{
    const Token *at = first;
    while (!token_ends_statement(at) && !token_is_control(at)) {
        const Token *after = at[-1].type == TOKEN_NAME ? token_skip_call_angles(at) : NULL;
        if (!after && at > first && precedence_of(at) >= least)
            break;
        at = after ? after : token_opens(at) ? token_next(at) : precedence_sign_end(at);
    }
    return (TokenRange){first, at};
}

TokenRange precedence_right(const Token *sign)
{
    Precedence own = precedence_of(sign);
    return up_to(precedence_sign_end(sign), own == BINDS_ASSIGNMENT ? BINDS_COMMA : own);
}

TokenRange precedence_after_prefix(const Token *sign)
{
    return up_to(sign + 1, BINDS_PRODUCT);
}
