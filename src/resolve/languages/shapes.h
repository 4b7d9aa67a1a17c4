/* The extent, the type and the members of a definition outside C and C++. */
#ifndef WEND_RESOLVE_LANGUAGES_SHAPES_H
#define WEND_RESOLVE_LANGUAGES_SHAPES_H

#include "resolve/state/resolver.h"

Shape shapes_of_site(Resolver *resolver, const Site *site);
Entities shapes_types(Resolver *resolver, const Entity *entity);
MemberSites shapes_members(Resolver *resolver, const Entity *entity);

#endif
