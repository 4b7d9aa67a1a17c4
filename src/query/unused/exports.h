/* The folders whose build files make a shared library, or a program that exports its symbols. Any
 * function there that is not static may have callers outside the tree. */
#ifndef WEND_QUERY_UNUSED_EXPORTS_H
#define WEND_QUERY_UNUSED_EXPORTS_H

#include "base/map.h"
#include "store/snapshot.h"

/* Puts each such folder in `folders`, by the hash of its path. */
void exports_find_folders(const Snapshot *snapshot, Map *folders);

/* Is the file at `path` in one of them, or below one? */
bool exports_cover(const Map *folders, Str path);

#endif
