/* From what was typed to a target. It takes two steps, because a path says which tree is meant. */
#ifndef WEND_QUERY_TRACES_TARGET_H
#define WEND_QUERY_TRACES_TARGET_H

#include "query/core/query.h"

/* Reads `word` as the target of `query`, whose `kind` and `start` are set. QUERY_PLACE stands for
 * no query flag, and becomes the query that the target calls for. A path that exists comes out
 * absolute, and one that does not stays as it was written. `word` must outlive the target. */
void target_parse(Query *query, Arena *arena, Str word);

/* Turns the target's path into the snapshot's. A path that does not exist is sought among the ends
 * of the tree's paths, as is `name.c` when no symbol is so named. Fails unless one file fits.
 * A frame with a module's tag or a mangled name becomes a list of one line. */
bool target_settle(Query *query, Arena *arena, Str word, const Snapshot *snapshot, Error *error);

/* Appends the snapshot's paths for a file that a tool has named: the one at that path from `start`
 * or from the root, or else as endings_find_files() does. False if they are only a guess. */
bool target_find_files(const Snapshot *snapshot, Arena *arena, Str start, Str written, Strs *paths);

/* Is there a file, or a folder, at `written`, as seen from the absolute folder `start`? */
bool target_is_file(Str start, Str written);
bool target_is_folder(Str start, Str written);

#endif
