/* What the viewer, the file of a viewpoint, sees through its includes, and in which order. */
#ifndef WEND_RESOLVE_INCLUDES_VISIBILITY_H
#define WEND_RESOLVE_INCLUDES_VISIBILITY_H

#include "resolve/includes/graph.h"

typedef VEC(Edge) EdgeList;

/* Is `id` the viewer, or included by it at any depth? A fragment also sees what its host sees. */
bool visibility_sees(Viewpoint *view, FileId id);

/* Its place in the order in which the preprocessor would finish the files that the viewer sees.
 * SIZE_MAX if it is none of them. */
size_t visibility_order(Viewpoint *view, FileId id);

/* Has the viewer included `id` by the time that `position` in its text is reached? */
bool visibility_precedes(Viewpoint *view, FileId id, const char *position);

/* Does the viewer include `id` in every build? */
bool visibility_is_certain(Viewpoint *view, FileId id);

/* What the viewer includes itself, in order. A fragment's host and a forced file have line 0. */
const EdgeList *visibility_own_edges(Viewpoint *view);

/* Has the file the name of an #include that several files fit equally well, such as `config.h`? */
bool visibility_is_tied(Viewpoint *view, FileId id);

#endif
