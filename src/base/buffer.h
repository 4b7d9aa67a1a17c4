/* Bytes that are built up piece by piece. A Buffer is a vector: free it with vec_free(). */
#ifndef WEND_BASE_BUFFER_H
#define WEND_BASE_BUFFER_H

#include "base/vec.h"

typedef VEC(char) Buffer;

void buffer_add(Buffer *buffer, Str text);
void buffer_printf(Buffer *buffer, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The contents, followed by a NUL. Valid until the buffer changes. */
Str buffer_str(Buffer *buffer);

#endif
