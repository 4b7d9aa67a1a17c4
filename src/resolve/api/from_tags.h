/* Most names have one definition and at most one declaration. There is nothing to rank then, so the
 * tags and their lines are the answer, and no file is parsed. */
#ifndef WEND_RESOLVE_API_FROM_TAGS_H
#define WEND_RESOLVE_API_FROM_TAGS_H

#include "resolve/state/results.h"

/* None unless the name is such a one, as far as C and C++ go. */
Sites from_tags_sites(Resolver *resolver, Str name);

#endif
