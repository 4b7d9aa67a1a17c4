/* The half of expression.h that reads an operand: a literal, a name or parentheses, and the
 * members, subscripts and calls after it. */
#ifndef WEND_RESOLVE_C_OPERANDS_H
#define WEND_RESOLVE_C_OPERANDS_H

#include "resolve/c/expression.h"

/* An expression, and how far it has been read. */
typedef struct {
    Viewpoint *view;
    Decl *scope;
    const Bindings *bindings;
    const Token *at;
    const Token *end;
} ExpressionReader;

/* The type of the expression that some of its tokens form. */
static inline Type reader_part(const ExpressionReader *reader, const Token *first, const Token *end)
{
    return expression_type(reader->view, reader->scope, (TokenRange){first, end}, reader->bindings);
}

/* The type that some of its tokens spell. */
static inline Type reader_spelled(const ExpressionReader *reader, TokenRange tokens)
{
    return type_of_tokens(reader->view, reader->scope, tokens, reader->bindings);
}

/* Reads up to the end, or until the type is unknown. */
Type operands_read(ExpressionReader *reader);

#endif
