/* Where a value ends up: in what it is assigned to, here or in the macros and functions that it is
 * passed to. */
#ifndef WEND_RESOLVE_RELATIONS_FLOW_H
#define WEND_RESOLVE_RELATIONS_FLOW_H

#include "resolve/c/type.h"

/* Is it the `(` of a call, and not of a cast, a group or a macro? */
bool flow_opens_call(Viewpoint *view, Decl *scope, const Token *token);

/* The members and variables that the value of the name at `value` is stored in. It begins questions
 * of its own. */
Entities flow_ends(Viewpoint *view, Spot value);

#endif
