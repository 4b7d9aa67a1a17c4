/* All the places that define or declare an entity of C, C++ or assembly. */
#ifndef WEND_RESOLVE_API_DECLARATIONS_H
#define WEND_RESOLVE_API_DECLARATIONS_H

#include "resolve/state/results.h"

Sites declarations_sites(Resolver *resolver, const Entity *entity);

#endif
