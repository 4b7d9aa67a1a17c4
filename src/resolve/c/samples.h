/* A name in a template or in a macro's body may mean something else at each use of that. A few uses
 * from nearby show what it is likely to mean. */
#ifndef WEND_RESOLVE_C_SAMPLES_H
#define WEND_RESOLVE_C_SAMPLES_H

#include "resolve/state/matches.h"

/* `found` is what the name means by itself. If that is not settled, what it means in the sampled
 * instances or expansions is put first; none is sure then. */
Matches samples_refine(Viewpoint *view, Spot spot, Matches found);

#endif
