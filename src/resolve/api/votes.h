/* Which of a name's definitions most of its uses mean. `ARRAY_SIZE` has a hundred, and nearly all
 * its uses mean one. A sample of the uses is resolved, until one definition is clearly ahead. */
#ifndef WEND_RESOLVE_API_VOTES_H
#define WEND_RESOLVE_API_VOTES_H

#include "resolve/rank/ties.h"

/* Fills `usage->places`, unless `declarations`, those of the name, leave nothing to choose. The
 * sample depends on the tree alone. */
void votes_count(Viewpoint *view, Str name, Matches declarations, NameUsage *usage);

#endif
