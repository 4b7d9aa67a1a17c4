/* Choosing among functions of one name by their arguments. */
#ifndef WEND_RESOLVE_C_OVERLOADS_H
#define WEND_RESOLVE_C_OVERLOADS_H

#include "resolve/c/call.h"

/* The candidates that the call may mean, best first: at least one, if there was any. */
Matches overloads_choose(Viewpoint *view, Matches found, const Call *call);

/* Those that might take the call's values, at least one of them as well as `least_fit` says. */
Matches overloads_viable(Viewpoint *view, Matches found, const Call *call, int least_fit);

/* Does one of them surely take all the values? */
bool overloads_one_fits(Viewpoint *view, Matches found, const Call *call);

#endif
