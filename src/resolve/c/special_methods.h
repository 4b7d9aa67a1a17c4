/* The explicit specialisations of a method template, which stand outside its class:
 * `template <> bool Value::is<double>() const {}`. */
#ifndef WEND_RESOLVE_C_SPECIAL_METHODS_H
#define WEND_RESOLVE_C_SPECIAL_METHODS_H

#include "resolve/c/call.h"

/* `chosen` is the overload that the call means. Gives the specialisation for the call's template
 * arguments instead; or, if those are not known, `chosen` and all of them. */
Matches special_methods_choose(Viewpoint *view, Matches chosen, const Call *call);

#endif
