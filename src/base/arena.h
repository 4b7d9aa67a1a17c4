/* Memory that is handed out piece by piece and freed at once. A zeroed Arena is empty. */
#ifndef WEND_BASE_ARENA_H
#define WEND_BASE_ARENA_H

#include "base/str.h"

typedef struct ArenaBlock ArenaBlock;

typedef struct {
    ArenaBlock *blocks;
    char *next;
    size_t room_bytes;
    size_t held_bytes; /* taken from the heap so far */
} Arena;

/* Zeroed memory, aligned for pointers and 64-bit numbers. */
void *arena_alloc(Arena *arena, size_t bytes);
#define arena_new(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (count)))

void *arena_copy(Arena *arena, const void *from, size_t bytes);

/* A copy of `text`, followed by a NUL. */
Str arena_str(Arena *arena, Str text);

/* Formatted text, followed by a NUL. */
Str arena_printf(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Frees everything. The arena can be used again. */
void arena_free(Arena *arena);

#endif
