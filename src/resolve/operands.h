/* The half of expression.h that reads an operand: a literal, a name or parentheses, and the
 * members, subscripts and calls after it. */
#ifndef WEND_RESOLVE_OPERANDS_H
#define WEND_RESOLVE_OPERANDS_H

#include "resolve/expression.h"

/* An expression, and how far it has been read. */
typedef struct {
    Resolver *resolver;
    Decl *scope;
    const Bindings *bindings;
    const Token *at;
    const Token *end;
} Reader;

/* The type of the expression that some of its tokens form. */
static inline Type reader_part(const Reader *reader, const Token *first, const Token *end)
{
    return expression_type(reader->resolver, reader->scope, (TokenRange){first, end},
                           reader->bindings);
}

/* The type that some of its tokens spell. */
static inline Type reader_spelled(const Reader *reader, TokenRange tokens)
{
    return type_of_tokens(reader->resolver, reader->scope, tokens, reader->bindings);
}

/* Reads up to the end, or until the type is unknown. */
Type operands_read(Reader *reader);

#endif
