/* Names that cross from one front end to the other: `CONFIG_SMP` in C is Kconfig's, `start_kernel`
 * in a linker script is C's, and a name in a comment may be any language's. */
#ifndef WEND_RESOLVE_BRIDGES_H
#define WEND_RESOLVE_BRIDGES_H

#include "resolve/state/results.h"

/* What the name at `offset` means, given what the front end of its file has found. */
Entities bridges_at(Resolver *resolver, Source *source, uint32_t offset, Entities found);

/* The entities of one name in both front ends, as one list. */
Entities bridges_join(Resolver *resolver, Entities of_c, Entities tagged);

#endif
