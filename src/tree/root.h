/* Finding the top of the tree that a folder belongs to. Most callers want catalog_find_root(). */
#ifndef WEND_TREE_ROOT_H
#define WEND_TREE_ROOT_H

#include "base/arena.h"
#include "base/error.h"

/* Did the user make `folder` a tree, by --index or --root? */
typedef bool RootIsPinned(void *context, Str folder);

/* Looks upward from the folder `start`, which is absolute and without links, stopping short of
 * $HOME and `/`: for the nearest folder that is a checkout, holds .wendrc or is pinned, else the
 * highest that holds a build file, else `fallback` if the search passed it, else `start`. Empty,
 * with an error that asks for --root, if that is $HOME, `/` or in /proc, /sys or /dev, and is not
 * pinned. */
Str root_find(Arena *arena, Str start, Str fallback, RootIsPinned *is_pinned, void *context,
              Error *error);

#endif
