/* What the ranking signals make of the declarations that a lookup in C or C++ has found. */
#ifndef WEND_RESOLVE_RANK_TIES_H
#define WEND_RESOLVE_RANK_TIES_H

#include "resolve/state/matches.h"

/* Sorts best first, as seen from `from`, which may be NULL, and notes why each leads the next. */
void ties_sort(Viewpoint *view, Matches *matches, const File *from);

/* The same for what a lookup has found, where a prototype stands for its definition. */
void ties_sort_visible(Viewpoint *view, Matches *matches, const File *from);

/* About how many uses of a name lead first to the declaration at one place. */
typedef struct {
    const Source *source;
    uint32_t offset;
    uint32_t uses;
} PlaceUses;

/* What is known of a name that was asked for without a place. */
typedef struct {
    Str origin; /* the folder where the user is, and a slash */
    VEC(PlaceUses) places;
} NameUsage;

void ties_sort_by_use(Viewpoint *view, Matches *matches, const NameUsage *usage);

/* Drops those that a build would not see beside the first: fallbacks, other architectures'. */
void ties_drop_yielding(Viewpoint *view, Matches *matches);

/* Do several files define it, of which a build links one, with nothing firm to say which? */
bool ties_is_contested(Viewpoint *view, const Matches *sorted, const File *from);

/* Would a build take it, with no need to look for a better one? */
bool ties_is_final(Viewpoint *view, const Decl *decl);

/* Cuts a list of files down to the LIMIT_NEAREST_FILES that rank best from the viewer. */
void ties_keep_nearest(Viewpoint *view, FileIds *files);

#endif
