/* Choosing among functions of one name by their arguments. */
#ifndef WEND_RESOLVE_C_OVERLOADS_H
#define WEND_RESOLVE_C_OVERLOADS_H

#include "resolve/c/call.h"

/* The candidates that the call may mean, best first: at least one, if there was any. */
Matches overloads_choose(Viewpoint *view, Matches found, const Call *call);

/* Might any of them take the call's values? */
bool overloads_may_fit(Viewpoint *view, Matches found, const Call *call);

#endif
