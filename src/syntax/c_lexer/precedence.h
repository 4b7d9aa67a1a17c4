/* The operators of an expression, and which tokens are the operands of each. Nothing is looked up.
 */
#ifndef WEND_SYNTAX_C_LEXER_PRECEDENCE_H
#define WEND_SYNTAX_C_LEXER_PRECEDENCE_H

#include "syntax/c_lexer/token.h"

/* From the most tightly binding binary operators to the loosest. */
typedef enum {
    BINDS_NOTHING,
    BINDS_PRODUCT,
    BINDS_SUM,
    BINDS_SHIFT,
    BINDS_ORDER,
    BINDS_EQUALITY,
    BINDS_BIT_AND,
    BINDS_BIT_XOR,
    BINDS_BIT_OR,
    BINDS_AND,
    BINDS_OR,
    BINDS_ASSIGNMENT, /* and `?:` */
    BINDS_COMMA,
} Precedence;

/* The sign that begins at `first`. The lexer makes two tokens of `>>`, `>>=` and `<=>`. */
Str precedence_sign(const Token *first);
const Token *precedence_sign_end(const Token *first);

/* Of the binary operator that begins at `token`; BINDS_NOTHING for `-` in `a * -b`, and any other.
 */
Precedence precedence_of(const Token *token);

/* The same where it is known that an operand ends before `token`. */
Precedence precedence_of_sign(const Token *token);

/* The next binary operator from `at` on, outside brackets and template arguments; else `end`. */
const Token *precedence_next(const Token *at, const Token *end);

/* Does an operand end with this token, so that a `(`, `[` or `++` after it applies to it? */
bool precedence_ends_operand(const Token *token);

/* The operands of the binary operator at `sign`, and that of the prefix operator there. */
TokenRange precedence_left(const Token *sign);
TokenRange precedence_right(const Token *sign);
TokenRange precedence_after_prefix(const Token *sign);

#endif
