/* A hash table from 64-bit keys to pointers. A zeroed Map is empty. To key it by text, use
 * str_hash(): at 64 bits a collision is not a practical concern. */
#ifndef WEND_BASE_MAP_H
#define WEND_BASE_MAP_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t key;
    void *value; /* NULL in a free slot */
} MapSlot;

typedef struct {
    MapSlot *slots;
    size_t capacity;
    size_t len;
} Map;

/* The value stored under `key`, or NULL. */
void *map_get(const Map *map, uint64_t key);

/* Adds or replaces an entry. `value` is not NULL, and the map does not own it. */
void map_put(Map *map, uint64_t key, void *value);

void map_remove(Map *map, uint64_t key);

/* Frees the table, not the values. The map can be used again. */
void map_free(Map *map);

/* One key from two. The order matters. */
static inline uint64_t map_key(uint64_t first, uint64_t second)
{
    uint64_t mixed = (first ^ (first >> 31)) * 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ (mixed >> 29) ^ second) * 0xbf58476d1ce4e5b9U;
    return mixed ^ (mixed >> 32);
}

#endif
