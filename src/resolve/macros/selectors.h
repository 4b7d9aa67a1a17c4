/* The macros that may make a member's name of an argument, as `container_of(p, struct s, link)`
 * does. Every #define of the tree counts, so no file's includes have to be followed. */
#ifndef WEND_RESOLVE_MACROS_SELECTORS_H
#define WEND_RESOLVE_MACROS_SELECTORS_H

#include "resolve/state/files.h"

/* Might `name(...)` do so with any of its arguments? It errs only by saying yes. */
bool selectors_include(Viewpoint *view, Str name);

#endif
