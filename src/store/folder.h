/* The files in an index's folder: its locks, and segments that come and go. For store/ alone.
 * Functions that fail set `errno`. */
#ifndef WEND_STORE_FOLDER_H
#define WEND_STORE_FOLDER_H

#include "store/parts.h"

typedef enum {
    LOCK_COMMIT, /* held briefly, to create a segment or to replace the manifest */
    LOCK_UPDATE, /* held for a whole update; not waited for */
} LockKind;

/* A descriptor that holds the lock until it is closed, or -1. The kernel ends the locks of a
 * process that dies. */
int folder_lock(Str folder, LockKind kind);

/* Whoever holds the update lock calls the first now and then, so that others know to wait. */
void folder_note_progress(Str folder);
bool folder_update_has_stalled(Str folder);

/* A number that no other segment or commit has. */
uint64_t folder_draw_id(void);

/* Creates a segment's file, which is safe from folder_sweep() while it is open; or gives -1. */
int folder_create_segment(Str folder, uint64_t id);

bool folder_has_segment(Str folder, uint64_t id);
void folder_delete_segment(Str folder, uint64_t id);

/* Deletes the segments that `snapshot` lacks and nobody is writing, and any unfinished manifest.
 * The caller holds the commit lock, and `snapshot` is the manifest's. */
void folder_sweep(Str folder, const Snapshot *snapshot);

#endif
