#include "base/vec.h"

#include "base/memory.h"

enum { FIRST_CAPACITY = 8 };

void *vec_grow(void *items, size_t *capacity, size_t needed, size_t item_size)
{
    size_t doubled = *capacity ? *capacity * 2 : FIRST_CAPACITY;
    *capacity = doubled > needed ? doubled : needed;
    return memory_resize(items, *capacity, item_size);
}
