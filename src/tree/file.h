/* Reading a file of the tree. */
#ifndef WEND_TREE_FILE_H
#define WEND_TREE_FILE_H

#include "base/buffer.h"
#include "base/error.h"

#include <sys/stat.h>

enum { FILE_MAX_MEGABYTES = 128 };

/* Replaces the contents of `text` with the file at `path`, which is absolute or relative to
 * `root`, without its byte-order mark, and with LF for CR if it has no LF. Fails, and never blocks,
 * on what is not a regular file, is past the size limit or is UTF-16. A NUL follows the text. */
bool file_read(Str root, Str path, Buffer *text, Error *error);

/* The same, relative to an open folder, which is quicker. A failure gives its bare cause, without
 * the path. It stops after the first block of a file that file_is_binary(). */
bool file_read_source(int folder, const char *path, Buffer *text, Error *cause);

/* Likewise, but reads a binary file to its end. */
bool file_read_whole(int folder, const char *path, Buffer *text, Error *cause);

/* Makes of a file's bytes the text that file_read() gives, or fails as it does. */
bool file_decode(Buffer *text, Error *cause);

/* Is this an image, an object file or the like? A few NUL bytes do not make it one. */
bool file_is_binary(Str text);

/* A number that changes with a file's size, inode, mtime or ctime. Never 0. */
uint64_t file_stamp(const struct stat *status);

#endif
