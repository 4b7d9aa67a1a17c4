/* The function that an operator calls in C++: `a + b` may call `a.operator+(b)` or `operator+(a,
 * b)`, or be the language's own. */
#ifndef WEND_RESOLVE_C_OPERATOR_USES_H
#define WEND_RESOLVE_C_OPERATOR_USES_H

#include "resolve/c/call.h"

/* The name of the function that the sign at `spot` would call, as "operator+", in the scratch
 * arena. Empty if it is no operator there, as the `*` of `T *p` and the `<` of `f<T>()` are not. */
Str operator_uses_name(Viewpoint *view, Spot spot);

/* The candidates for that sign. None, with `outside`, if it is the language's own or a library's.
 */
Matches operator_uses_find(Viewpoint *view, Spot spot);

/* What the binary operator at `sign` gives for two operands; unknown unless the tree defines it. */
Type operator_uses_result(Viewpoint *view, Spot sign, CallValue *operands,
                          const Bindings *bindings);

#endif
