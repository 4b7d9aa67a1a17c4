/* Files and folders by descriptor; tree/file.h reads source files. Functions that fail set `errno`.
 */
#ifndef WEND_BASE_FILE_IO_H
#define WEND_BASE_FILE_IO_H

#include "base/buffer.h"

/* Appends what is left of `file`. Fails with EFBIG once `bytes` holds more than `most_bytes`. */
bool file_io_read(int file, Buffer *bytes, size_t most_bytes);

#include <dirent.h>

/* Writes all of `bytes` at `offset`. */
bool file_io_write(int file, Str bytes, uint64_t offset);

/* A new file that has no name, in memory where the system allows; or -1. */
int file_io_open_nameless(void);

/* Opens a folder for reading, unless `path` ends in a link; or NULL. `path` is relative to the open
 * folder `parent`, which may be AT_FDCWD. */
DIR *file_io_open_folder(int parent, const char *path);

/* Deletes a folder that holds only files, and those files. */
bool file_io_remove_folder(const char *path);

#endif
