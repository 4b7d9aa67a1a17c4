/* A macro that only some builds define competes with a function or a type from another header:
 *
 *     #ifdef DEBUG                     void check(int);
 *     #define check(x) trace(x)
 *     #endif
 */
#ifndef WEND_RESOLVE_C_MACRO_RIVALS_H
#define WEND_RESOLVE_C_MACRO_RIVALS_H

#include "resolve/state/matches.h"

/* `macros`, which are in force at the spot, and any such rivals, the likelier first. */
Matches macro_rivals_add(Viewpoint *view, Spot spot, Matches macros, Want want);

#endif
