/* The values of enumerators, macros and constants, as the viewer's build has them. A value is right
 * or absent: whatever rests on a guess has CERTAINTY_NONE. */
#ifndef WEND_RESOLVE_VALUES_CONSTANTS_H
#define WEND_RESOLVE_VALUES_CONSTANTS_H

#include "resolve/state/matches.h"
#include "syntax/c_parser/arithmetic.h"

/* Where tokens from compiled.h are evaluated. */
typedef struct {
    Viewpoint *view;
    Decl *scope;        /* which holds them */
    const Map *earlier; /* the Integers of an enum that is being read, by name; or NULL */
} ConstantScope;

Integer constants_of_decl(Viewpoint *view, Decl *decl);

Integer constants_of_tokens(const ConstantScope *scope, TokenRange tokens);

/* What the name at `*at`, with its qualifiers, surely means in this build; `*at` moves past it.
 * There are several for twins that the build does not decide between. */
Matches constants_look_up(const ConstantScope *scope, const Token **at, Want want);

/* Of a `long` and of a pointer. */
uint8_t constants_word_bytes(Viewpoint *view);

static inline bool integer_is_negative(Integer value)
{
    return !value.is_unsigned && (int64_t)value.bits < 0;
}

#endif
