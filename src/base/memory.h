/* Heap allocation that cannot fail: without memory the program ends with status 2. */
#ifndef WEND_BASE_MEMORY_H
#define WEND_BASE_MEMORY_H

#include <stddef.h>

enum { MEGABYTE = 1024 * 1024 };

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Zeroed room for `count` items. Release it with free(). */
void *memory_new(size_t count, size_t item_size);

/* Like realloc(); the added room is not zeroed. */
void *memory_resize(void *block, size_t count, size_t item_size);

#endif
