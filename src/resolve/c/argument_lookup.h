/* Lookup by argument: `describe(point)` also looks in the namespace of `point`'s class, of its
 * bases and of its template arguments. */
#ifndef WEND_RESOLVE_C_ARGUMENT_LOOKUP_H
#define WEND_RESOLVE_C_ARGUMENT_LOOKUP_H

#include "resolve/c/call.h"

/* `found`, which lookup from the call's place has given, and the functions called `name` that its
 * arguments bring. */
Matches argument_lookup_add(Viewpoint *view, Matches found, Str name, const Call *call);

#endif
