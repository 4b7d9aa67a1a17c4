/* The traits of a type that its declaration shows. */
#ifndef WEND_RESOLVE_C_TRAITS_H
#define WEND_RESOLVE_C_TRAITS_H

#include "resolve/c/type.h"

/* Of several conditions that must all hold, the least verdict is the whole one. */
typedef enum { VERDICT_NO, VERDICT_PERHAPS, VERDICT_YES } Verdict;

static inline Verdict verdict_of_both(Verdict one, Verdict other)
{
    return one < other ? one : other;
}

static inline Verdict verdict_of_either(Verdict one, Verdict other)
{
    return one > other ? one : other;
}

static inline Verdict verdict_of_opposite(Verdict verdict)
{
    return VERDICT_YES - verdict;
}

static inline Verdict verdict_of(bool holds)
{
    return holds ? VERDICT_YES : VERDICT_NO;
}

/* Is `name` that of a standard trait or concept which traits_ask() can answer, as `is_enum` is? */
bool traits_knows(Str name);

/* What that trait says of its template `arguments`. */
Verdict traits_ask(Viewpoint *view, Str name, const Bindings *arguments);

#endif
