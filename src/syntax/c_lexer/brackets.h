/* Builds a token array in which every bracket has a partner, whatever the input. */
#ifndef WEND_SYNTAX_C_LEXER_BRACKETS_H
#define WEND_SYNTAX_C_LEXER_BRACKETS_H

#include "syntax/c_lexer/token.h"

typedef struct {
    Tokens tokens;
    VEC(uint32_t) open; /* the indexes of the unclosed brackets, outermost first */
    size_t open_braces;
} Brackets;

void brackets_begin(Brackets *brackets, size_t expected_tokens);

/* For brackets_add(). */
void brackets_add_structure(Brackets *brackets, Token token);

static inline void brackets_add(Brackets *brackets, Token token)
{
    if (token.type <= TOKEN_COMMA)
        brackets_add_structure(brackets, token);
    else
        vec_push(&brackets->tokens, token);
}

/* Closes the innermost open bracket with a token of no length at `at`. */
void brackets_force_close(Brackets *brackets, const char *at);

/* Opens again the brackets that stand before index `since` and were closed after it. In `f(a,` /
 * `#if B` / `b)` / `#else` / `c)` the first `)` thus becomes a `,`. A `}` becomes a `;`. */
void brackets_reopen(Brackets *brackets, size_t since);

/* Closes what is open, moves the tokens to `arena` and frees the rest. */
TokenRange brackets_finish(Brackets *brackets, const char *at, Arena *arena);

#endif
