/* Very many functions of one name, such as a printer for each class of a program. */
#ifndef WEND_RESOLVE_C_OVERLOAD_SETS_H
#define WEND_RESOLVE_C_OVERLOAD_SETS_H

#include "resolve/c/call.h"

/* `found` is a global lookup's own result. If some of them take exactly the class of the call's
 * value, those that take another class cannot win, and are left out without being weighed. */
Matches overload_sets_narrow(Viewpoint *view, Matches found, const Call *call);

#endif
