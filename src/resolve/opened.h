/* Namespaces that macros open and close, as in `BEGIN_NAMESPACE` ... `END_NAMESPACE`. */
#ifndef WEND_RESOLVE_OPENED_H
#define WEND_RESOLVE_OPENED_H

#include "resolve/type.h"

/* The path of those that are open at `spot`, whose scope is a file or a namespace; or empty. */
Str opened_at(Resolver *resolver, Spot spot);

/* Do macros open a namespace at the top of this file? */
bool opened_any(Resolver *resolver, File *file);

#endif
