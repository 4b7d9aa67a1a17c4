/* `file:///home/ann/50%25%20caf%C3%A9.c` is the file `/home/ann/50% café.c`. */
#ifndef WEND_LSP_URI_H
#define WEND_LSP_URI_H

#include "base/arena.h"
#include "base/buffer.h"

/* The absolute path, normalised. Empty if the URI is of anything but a file on this machine. */
Str uri_to_path(Arena *arena, Str uri);

/* Appends the URI of an absolute path. */
void uri_add(Buffer *out, Str path);

#endif
