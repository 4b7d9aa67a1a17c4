/* Where the function of a frame calls that of the frame above it. */
#ifndef WEND_QUERY_TRACES_CALL_SITE_H
#define WEND_QUERY_TRACES_CALL_SITE_H

#include "query/core/query.h"

/* Moves `row` from a function's definition to its first call of `callee`. Failing that, since a
 * compiler inlines, to its first call that leads there in a few steps; or else nowhere. The row's
 * new text is the resolver's. */
void call_site_find(Resolver *resolver, Row *row, Str callee);

#endif
