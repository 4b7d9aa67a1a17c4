/* What a name in C, C++ or assembly may mean where it stands, and how sure that is. */
#ifndef WEND_RESOLVE_API_AT_H
#define WEND_RESOLVE_API_AT_H

#include "resolve/state/results.h"

Entities at_position(Resolver *resolver, Source *source, uint32_t offset);

#endif
