/* Finding a file by the end of a path from elsewhere: another machine, an installed package, or
 * Windows. */
#ifndef WEND_QUERY_TRACES_ENDINGS_H
#define WEND_QUERY_TRACES_ENDINGS_H

#include "store/snapshot.h"

/* Appends, in path order, the files that share the longest ending with `written`. Returns false if
 * the likeness may be chance, as between `serde-1.0/src/lib.rs` and `kettle/src/lib.rs`. */
bool endings_find_files(const Snapshot *snapshot, Arena *arena, Str written, Strs *paths);

#endif
