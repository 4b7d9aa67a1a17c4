/* The reasons for which the one entity that a lookup has found is still only possible. */
#ifndef WEND_RESOLVE_API_DOUBTS_H
#define WEND_RESOLVE_API_DOUBTS_H

#include "resolve/state/matches.h"

/* `found` is what the word at `spot` means as `seen_from` sees it: that is `view`, or the viewpoint
 * of a file that includes this one. */
bool doubts_arise(Viewpoint *view, Viewpoint *seen_from, Spot spot, Matches found);

#endif
