/* Files that have been read and tagged, gathered in memory until they make a segment. */
#ifndef WEND_STORE_BATCH_H
#define WEND_STORE_BATCH_H

#include "store/draft.h"

/* For one thread at a time. */
typedef struct Batch Batch;

Batch *batch_new(void);
void batch_free(Batch *batch);

/* Records the words of the file that will be added next. */
void batch_add_words(Batch *batch, Str text);

/* Copies what it needs, and counts `info.definitions` itself. `reason` says why the index lacks
 * the file or a part of it, or is empty. Sorts and thins `tags`. */
void batch_add_file(Batch *batch, FileInfo info, Str reason, const Includes *includes, Tags *tags);

size_t batch_file_count(const Batch *batch);
size_t batch_memory_bytes(const Batch *batch);

/* Adds every file and table to `draft`. No file can be added afterwards, but it can be written
 * again. */
void batch_write(Batch *batch, Draft *draft);

#endif
