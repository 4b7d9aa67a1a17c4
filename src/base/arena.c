#include "base/arena.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { ALIGNMENT = 8, SMALLEST_BLOCK_BYTES = 2048, LARGEST_BLOCK_BYTES = 64 * 1024 };

struct ArenaBlock {
    ArenaBlock *older;
    uint64_t data[];
};

static char *add_block(Arena *arena, size_t bytes)
{
    ArenaBlock *block = memory_resize(NULL, sizeof *block + bytes, 1);
    block->older = arena->blocks;
    arena->blocks = block;
    arena->held_bytes += bytes;
    return (char *)block->data;
}

static char *take(Arena *arena, size_t bytes)
{
    bytes = bytes ? (bytes + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1) : ALIGNMENT;
    if (bytes > arena->room_bytes) {
        size_t block_bytes = arena->held_bytes + SMALLEST_BLOCK_BYTES;
        if (block_bytes > LARGEST_BLOCK_BYTES)
            block_bytes = LARGEST_BLOCK_BYTES;
        if (bytes > block_bytes / 2)
            return add_block(arena, bytes);
        arena->next = add_block(arena, block_bytes);
        arena->room_bytes = block_bytes;
    }
    char *piece = arena->next;
    arena->next += bytes;
    arena->room_bytes -= bytes;
    return piece;
}

void *arena_alloc(Arena *arena, size_t bytes)
{
    return memset(take(arena, bytes), 0, bytes);
}

void *arena_copy(Arena *arena, const void *from, size_t bytes)
{
    char *copy = take(arena, bytes);
    return bytes ? memcpy(copy, from, bytes) : copy;
}

Str arena_str(Arena *arena, Str text)
{
    char *copy = take(arena, text.len + 1);
    if (text.len)
        memcpy(copy, text.ptr, text.len);
    copy[text.len] = '\0';
    return (Str){copy, text.len};
}

Str arena_printf(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int needed = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    size_t length = needed > 0 ? (size_t)needed : 0;
    char *text = take(arena, length + 1);
    va_start(arguments, format);
    (void)vsnprintf(text, length + 1, format, arguments);
    va_end(arguments);
    return (Str){text, length};
}

void arena_free(Arena *arena)
{
    while (arena->blocks) {
        ArenaBlock *older = arena->blocks->older;
        free(arena->blocks);
        arena->blocks = older;
    }
    *arena = (Arena){0};
}
