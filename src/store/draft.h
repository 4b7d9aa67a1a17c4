/* A segment that is being written, front to back: first its files, then each table in turn.
 * A failure to write is remembered, and comes out of draft_finish(). */
#ifndef WEND_STORE_DRAFT_H
#define WEND_STORE_DRAFT_H

#include "base/error.h"
#include "store/format.h"
#include "store/snapshot.h"

typedef struct Draft Draft;

/* Writes to the empty `file`, which stays the caller's. */
Draft *draft_new(int file);

/* Files are numbered from 0 as they are added. `details` is from coding_put_details(). */
void draft_add_file(Draft *draft, const FileInfo *info, Str details);

/* Adds an entry to the current table. Keys rise, and have 1 to KEY_MAX_BYTES bytes. */
void draft_add_entry(Draft *draft, Str key, Str value);

/* Every table must be ended, in the order of TableId, even an empty one. */
void draft_end_table(Draft *draft, TableId table);

/* Writes the rest, waits for the disk, and frees the draft. */
bool draft_finish(Draft *draft, Error *error);

/* Frees a draft that is not wanted. */
void draft_abandon(Draft *draft);

#endif
