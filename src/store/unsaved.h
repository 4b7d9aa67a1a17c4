/* Texts that stand in for a tree's files, as an editor's buffers do. They are laid over a snapshot
 * in memory, and never reach the index on disk. Any thread may call. */
#ifndef WEND_STORE_UNSAVED_H
#define WEND_STORE_UNSAVED_H

#include "store/batch.h"

/* It never changes. */
typedef struct Unsaved Unsaved;

/* Copies `path`, which is as in a snapshot, and `text`, which is as file_read() would give it.
 * `entry` holds that file alone. Without one, the entry that a snapshot has for the path stays. */
Unsaved *unsaved_new(Str path, Str text, Batch *entry);

/* `file` may be NULL. */
void unsaved_release(Unsaved *file);

/* A snapshot like `base`, which has none yet, with these files; of two at one path, the first.
 * The caller releases it. */
Snapshot *unsaved_lay_over(const Snapshot *base, Unsaved *const *files, size_t count);

/* Is this the entry of an unsaved text? */
bool unsaved_owns_entry(const Snapshot *snapshot, FileId file);

/* Does each FileId mean the same path in both, with the same entry unless that is an unsaved
 * text's? It is so from one keystroke to the next. */
bool unsaved_is_all_that_differs(const Snapshot *one, const Snapshot *other);

/* The one that stands in for `path`, or NULL. */
const Unsaved *unsaved_find(const Snapshot *snapshot, Str path);

Str unsaved_text(const Unsaved *file);

/* As a file's stamp, it changes with the text and is never 0. */
uint64_t unsaved_stamp(const Unsaved *file);

#endif
