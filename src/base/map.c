#include "base/map.h"

#include "base/memory.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 16 };

static MapSlot *find_slot(const Map *map, uint64_t key)
{
    size_t at = (size_t)((key * 0x9e3779b97f4a7c15U) >> 32);
    for (;; at++) {
        MapSlot *slot = &map->slots[at & (map->capacity - 1)];
        if (!slot->value || slot->key == key)
            return slot;
    }
}

static void grow(Map *map)
{
    Map larger = {.capacity = map->capacity ? map->capacity * 2 : FIRST_CAPACITY, .len = map->len};
    larger.slots = memory_new(larger.capacity, sizeof *larger.slots);
    for (size_t i = 0; i < map->capacity; i++)
        if (map->slots[i].value)
            *find_slot(&larger, map->slots[i].key) = map->slots[i];
    free(map->slots);
    *map = larger;
}

void *map_get(const Map *map, uint64_t key)
{
    return map->len ? find_slot(map, key)->value : NULL;
}

void map_put(Map *map, uint64_t key, void *value)
{
    if (map->len * 3 >= map->capacity * 2)
        grow(map);
    MapSlot *slot = find_slot(map, key);
    map->len += !slot->value;
    *slot = (MapSlot){key, value};
}

void map_remove(Map *map, uint64_t key)
{
    MapSlot *slot = map->len ? find_slot(map, key) : NULL;
    if (!slot || !slot->value)
        return;
    slot->value = NULL;
    map->len--;
    /* Those behind it may have been pushed past it, so each is placed again. */
    for (size_t at = (size_t)(slot - map->slots) + 1;; at++) {
        MapSlot *next = &map->slots[at & (map->capacity - 1)];
        MapSlot moved = *next;
        if (!moved.value)
            return;
        next->value = NULL;
        *find_slot(map, moved.key) = moved;
    }
}

void map_free(Map *map)
{
    free(map->slots);
    *map = (Map){0};
}
