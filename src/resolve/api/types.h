/* From an entity of C or C++ to its type, and to the members of that. */
#ifndef WEND_RESOLVE_API_TYPES_H
#define WEND_RESOLVE_API_TYPES_H

#include "resolve/state/resolver.h"

Entities types_of_entity(Resolver *resolver, const Entity *entity);
MemberSites types_members(Resolver *resolver, const Entity *entity);

#endif
