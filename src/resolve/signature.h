/* Comparing the parameter lists of functions. */
#ifndef WEND_RESOLVE_SIGNATURE_H
#define WEND_RESOLVE_SIGNATURE_H

#include "resolve/type.h"

/* A hash of a function's parameter types as they are spelled, without qualifiers, and of `const`.
 */
uint64_t signature_of(Decl *function);

/* How alike two parameter lists are: 0 if they cannot be of one function, 2 if they surely are. */
int signature_likeness(Resolver *resolver, Match one, Match other);

/* A hash of one parameter's type as it is spelled. */
uint64_t signature_of_parameter(const Decl *parameter);

/* Are parameters number `index` spelled alike? */
bool signature_agrees_at(Decl *one, Decl *other, size_t index);

#endif
