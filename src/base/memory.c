#include "base/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static void *checked(void *block)
{
    if (!block) {
        (void)fputs("wend: out of memory\n", stderr);
        exit(2);
    }
    return block;
}

void *memory_new(size_t count, size_t item_size)
{
    return checked(calloc(count ? count : 1, item_size));
}

void *memory_resize(void *block, size_t count, size_t item_size)
{
    if (count > SIZE_MAX / item_size)
        return checked(NULL);
    return checked(realloc(block, count ? count * item_size : 1));
}
