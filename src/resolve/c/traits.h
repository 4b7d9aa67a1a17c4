/* The traits of a type that its declaration shows, for choosing a specialisation by them. */
#ifndef WEND_RESOLVE_C_TRAITS_H
#define WEND_RESOLVE_C_TRAITS_H

#include "resolve/c/type.h"

/* Of several conditions that must all hold, the least verdict is the whole one. */
typedef enum { VERDICT_NO, VERDICT_PERHAPS, VERDICT_YES } Verdict;

static inline Verdict verdict_of_both(Verdict one, Verdict other)
{
    return one < other ? one : other;
}

/* Is it copied and destroyed as mere bytes? */
Verdict traits_is_trivial(Viewpoint *view, Type type);

#endif
