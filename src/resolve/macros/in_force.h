/* The #defines of a name that some build may have in force at a place, the likeliest first. For the
 * one that a particular build has, see preprocess/macro_state.h. */
#ifndef WEND_RESOLVE_MACROS_IN_FORCE_H
#define WEND_RESOLVE_MACROS_IN_FORCE_H

#include "resolve/state/matches.h"

/* Where the text stands that `spot` is, or was expanded from. */
TextPlace in_force_place(Spot spot);

/* The macros of that name in force at `origin`, best first. With `loose`, if none is visible, those
 * of other headers. */
Matches in_force_find(Viewpoint *view, Str name, TextPlace origin, bool loose);

/* Those of them that the name at `spot` invokes. */
Matches in_force_invoked(Viewpoint *view, Spot spot, bool loose);

#endif
