/* Comparing the parameter lists of functions. */
#ifndef WEND_RESOLVE_C_SIGNATURE_H
#define WEND_RESOLVE_C_SIGNATURE_H

#include "resolve/c/type.h"

/* A hash of its parameters' types as they are spelled, without qualifiers, and of `const`. */
uint64_t signature_of(Decl *function);

/* The first of `candidates` whose parameters surely have the types of those of `function`, or else
 * the first whose may. NULL if none can. */
Decl *signature_closest(Viewpoint *view, Matches candidates, Decl *function);

/* A hash of one parameter's type as it is spelled. */
uint64_t signature_of_parameter(const Decl *parameter);

#endif
