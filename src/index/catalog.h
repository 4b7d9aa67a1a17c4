/* The folder of indexes, one for each tree. `index_dir` is --index-dir, or empty for
 * $WEND_INDEX_DIR or else $XDG_CACHE_HOME/wend. A `root` is absolute and without links. */
#ifndef WEND_INDEX_CATALOG_H
#define WEND_INDEX_CATALOG_H

#include "base/arena.h"
#include "base/error.h"
#include "config/settings.h"
#include "tree/repository.h"

/* The folder for the index of `root`, whether or not it exists. Empty if there is no home. */
Str catalog_folder(Arena *arena, Str index_dir, Str root);

/* The tree that the folder `start` belongs to, by the rules of root_find(). Empty on failure. */
Str catalog_find_root(Arena *arena, Str index_dir, Str start, Str fallback, Error *error);

/* Deletes a tree's index and those of its revisions. Having none is no error. A wend that is using
 * it carries on. */
bool catalog_forget(Str index_dir, Str root, Error *error);

/* The rest take a catalog_folder() that is not empty. */

/* The folder for the index of one of its commits. That never changes, so other settings of which
 * files count get another. */
Str catalog_revision_folder(Arena *arena, Str folder, const ObjectId *commit,
                            const Settings *settings);

/* Makes its root the tree of the folders below it, until it is forgotten. */
void catalog_pin(Str folder);

void catalog_note_use(Str folder);

/* Deletes the other indexes that are past the settings' age or total size, longest unused first. */
void catalog_expire(Str kept_folder, const Settings *settings);

#endif
