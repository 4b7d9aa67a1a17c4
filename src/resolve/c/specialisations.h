/* Which specialisation of a class template its arguments select. */
#ifndef WEND_RESOLVE_C_SPECIALISATIONS_H
#define WEND_RESOLVE_C_SPECIALISATIONS_H

#include "resolve/c/type.h"

/* `type` is a primary template with its arguments. The result is open where the choice hangs on
 * a value that only a compiler can work out. */
Type specialisations_choose(Viewpoint *view, Type type);

/* For an open choice: appends what the template's other forms declare under `name`. */
void specialisations_add_rivals(Viewpoint *view, Type chosen, Str name, Matches *out);

#endif
