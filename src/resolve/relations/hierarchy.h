/* The classes and virtual methods of C++, above and below one another. */
#ifndef WEND_RESOLVE_RELATIONS_HIERARCHY_H
#define WEND_RESOLVE_RELATIONS_HIERARCHY_H

#include "resolve/state/frontend.h"

EntityRelation hierarchy_bases;
EntityRelation hierarchy_derived;
EntityRelation hierarchy_overriders;
EntityRelation hierarchy_overridden;
bool hierarchy_may_override_outside(Resolver *resolver, const Entity *entity);

#endif
