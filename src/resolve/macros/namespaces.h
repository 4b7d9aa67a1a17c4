/* Namespaces that macros open and close, as in `BEGIN_NAMESPACE` ... `END_NAMESPACE`. */
#ifndef WEND_RESOLVE_MACROS_NAMESPACES_H
#define WEND_RESOLVE_MACROS_NAMESPACES_H

#include "resolve/state/matches.h"

/* The path of those that are open at `spot`, whose scope is a file or a namespace; or empty. */
Str namespaces_opened_at(Viewpoint *view, Spot spot);

/* Do macros open a namespace at the top of this file? */
bool namespaces_any_opened(Viewpoint *view, File *file);

#endif
