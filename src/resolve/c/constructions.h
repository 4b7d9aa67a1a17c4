/* Which constructor a construction runs:
 *
 *     Lamp a(40), b{40}, c = 40, d;      at `Lamp`
 *     Lamp(40)   Lamp{40}   new Lamp     at `Lamp`
 *     make_unique<Lamp>(40)              at `Lamp`
 *     Room() : Lamp(40), light(40) {}    at the base's name, and at the member's bracket */
#ifndef WEND_RESOLVE_C_CONSTRUCTIONS_H
#define WEND_RESOLVE_C_CONSTRUCTIONS_H

#include "resolve/c/type.h"

/* By the tokens alone: would the name at `spot` construct something if it were a class? */
bool constructions_may_stand_at(Spot spot);

/* The constructors that may run, where the name at `spot` means the type `named`. None if it is no
 * construction, or the source writes no constructor for it. */
Matches constructions_at_name(Viewpoint *view, Spot spot, Match named);

/* Is it the bracket of a member's initialiser? */
bool constructions_is_bracket(Spot spot);
Matches constructions_at_bracket(Viewpoint *view, Spot spot);

#endif
