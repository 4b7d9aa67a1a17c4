/* What the tokens around a name say is done with it. */
#ifndef WEND_SYNTAX_C_LEXER_USAGE_H
#define WEND_SYNTAX_C_LEXER_USAGE_H

#include "syntax/c_lexer/token.h"

typedef struct {
    bool is_called;
    bool is_written;
    bool is_address;   /* `&` is applied to it */
    const Token *call; /* the `(` of the call or macro of which it is a whole argument, or NULL */
    const Token *sign; /* the `=` that assigns to it, or NULL */
} Usage;

/* For the thing that `name` ends: of `a->b`, ask about `b`. */
Usage usage_of(const Token *name);

/* The last token of the `.member` and `[index]` parts that follow `name`; `name` if none does. */
const Token *usage_part_end(const Token *name);

/* The first token of the chain of names, members, calls and subscripts that ends with `last`. */
const Token *usage_chain_start(const Token *last);

/* The `(` of the call that `name` makes, past any `<T>` or `<<<1, 2>>>`, or NULL. */
const Token *usage_call(const Token *name);

/* If `name` begins the second argument of `offsetof`, its first; else nothing. */
TokenRange usage_offsetof_type(const Token *name);
bool usage_is_offsetof(Str name);

/* Do these parentheses seem to hold a cast? */
bool usage_is_cast(const Token *paren);

/* Is it `static_cast` or one of its kin? */
bool usage_is_cast_keyword(const Token *name);

#endif
