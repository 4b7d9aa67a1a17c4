/* The conditions that templates put on their arguments: `std::is_enum_v<T> && !is_small<T>::value`.
 * What only a compiler could work out, such as `sizeof(T) < 8`, is VERDICT_PERHAPS. */
#ifndef WEND_RESOLVE_C_PREDICATES_H
#define WEND_RESOLVE_C_PREDICATES_H

#include "resolve/c/traits.h"

/* Of a template's argument that is a truth value, or of its default. */
Verdict predicates_of_argument(Viewpoint *view, const Bindings *bindings, size_t index);

/* Of every `enable_if<...>` and `requires` clause among `tokens`, which are of the template
 * `owner`. VERDICT_YES if there is none. */
Verdict predicates_admit(Viewpoint *view, Decl *owner, TokenRange tokens, const Bindings *bindings);

#endif
