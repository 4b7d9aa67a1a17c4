/* Which of the files that git ignores are needed: those that alone satisfy an #include, as
 * generated headers do. For index/ alone. */
#ifndef WEND_INDEX_IGNORED_H
#define WEND_INDEX_IGNORED_H

#include "store/snapshot.h"

typedef struct Ignored Ignored;

/* The text of `paths` must outlive it. */
Ignored *ignored_new(const Strs *paths);
void ignored_free(Ignored *ignored);

/* Appends the paths that are now found to be needed, and were not before: by a file of `snapshot`
 * that is not ignored, or is itself needed. */
void ignored_find_needed(Ignored *ignored, const Snapshot *snapshot, Strs *needed);

bool ignored_is_needed(const Ignored *ignored, Str path);

#endif
