/* Putting namesakes in order when the language's rules leave a tie. */
#ifndef WEND_RESOLVE_TIES_H
#define WEND_RESOLVE_TIES_H

#include "resolve/matches.h"

/* Sorts best first, as seen from `from`, which may be NULL, and notes why the first leads. Equal
 * ones keep the order of their paths and lines. */
void ties_sort(Resolver *resolver, Matches *matches, const File *from);

/* The same for what a lookup has found, where a prototype stands for its definition. */
void ties_sort_visible(Resolver *resolver, Matches *matches, const File *from);

/* Drops those that a build would not see beside the first: fallbacks, other architectures'. */
void ties_drop_yielding(Resolver *resolver, Matches *matches);

/* Do several files define it, of which a build links one, with nothing firm to say which? */
bool ties_is_contested(Resolver *resolver, const Matches *sorted, const File *from);

/* Would a build take it, with no need to look for a better one? */
bool ties_is_final(Resolver *resolver, const Decl *decl);

/* Cuts a list of files down to the few that are nearest to the viewer. */
void ties_keep_nearest(Resolver *resolver, FileIds *files);

#endif
