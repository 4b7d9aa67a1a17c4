/* The definitions that a language, its runtime or its tools use without naming them in the tree. */
#ifndef WEND_QUERY_UNUSED_ENTRY_POINTS_H
#define WEND_QUERY_UNUSED_ENTRY_POINTS_H

#include "query/unused/reason.h"
#include "resolve/api/resolve.h"

/* The reason that follows from its name and kind alone, or REASON_NONE. `scratch` is any buffer.
 */
UseReason entry_points_reason(const Site *definition, Buffer *scratch);

#endif
