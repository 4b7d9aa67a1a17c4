/* Every entity of a name in C, C++ and assembly, wherever it stands. */
#ifndef WEND_RESOLVE_API_BY_NAME_H
#define WEND_RESOLVE_API_BY_NAME_H

#include "resolve/state/results.h"

Entities by_name_find(Resolver *resolver, Str scope, Str name);

/* The same without a scope, ranked by what the uses of the name mean. */
Entities by_name_find_most_used(Resolver *resolver, Str name, Str folder);

#endif
