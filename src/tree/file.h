/* Reading a file of the tree. */
#ifndef WEND_TREE_FILE_H
#define WEND_TREE_FILE_H

#include "base/buffer.h"
#include "base/error.h"

/* Replaces the contents of `text` with the file at `path`, which is absolute or relative to
 * `root`, without its byte-order mark. Fails, and never blocks, on what is not a regular file, is
 * past the size limit or is UTF-16. */
bool file_read(Str root, Str path, Buffer *text, Error *error);

#endif
