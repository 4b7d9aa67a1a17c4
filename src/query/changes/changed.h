/* The definitions that differ between two revisions, or that a patch touches. */
#ifndef WEND_QUERY_CHANGES_CHANGED_H
#define WEND_QUERY_CHANGES_CHANGED_H

#include "query/core/run.h"

/* The target's text is the revisions, as comparison_parse() takes them. A snapshot's own
 * revision takes the place of the work tree. */
bool changed_emit(Run *run);

/* The target's text holds a patch. Its rows stand in the tree as it is. */
bool changed_emit_patch(Run *run);

#endif
