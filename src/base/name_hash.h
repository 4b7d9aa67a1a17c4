/* Hashing the names in a text. A general hash branches on the length, which a processor cannot
 * predict from word to word. This one reads a whole stride and masks it. */
#ifndef WEND_BASE_NAME_HASH_H
#define WEND_BASE_NAME_HASH_H

#include "base/str.h"

enum { NAME_HASH_STRIDE_BYTES = 16 };

static inline uint64_t name_hash_load(const char *bytes)
{
    uint64_t value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

static inline uint64_t name_hash_mix(uint64_t state, uint64_t first, uint64_t second)
{
    state = (state ^ first) * 0x9e3779b97f4a7c15U;
    state = (state ^ (state >> 29) ^ second) * 0xbf58476d1ce4e5b9U;
    return state ^ (state >> 32);
}

/* `room_bytes` may be read at `word`, which is `len` or more. The result does not depend on it. */
static inline uint32_t name_hash(const char *word, size_t len, size_t room_bytes)
{
    static const char keep[2 * NAME_HASH_STRIDE_BYTES] = "\xff\xff\xff\xff\xff\xff\xff\xff"
                                                         "\xff\xff\xff\xff\xff\xff\xff\xff";
    uint64_t state = 0;
    for (; len > NAME_HASH_STRIDE_BYTES;
         len -= NAME_HASH_STRIDE_BYTES, room_bytes -= NAME_HASH_STRIDE_BYTES) {
        state = name_hash_mix(state, name_hash_load(word), name_hash_load(word + 8));
        word += NAME_HASH_STRIDE_BYTES;
    }
    char padded[NAME_HASH_STRIDE_BYTES];
    if (room_bytes < NAME_HASH_STRIDE_BYTES) {
        memset(padded, 0, sizeof padded);
        word = memcpy(padded, word, len);
    }
    const char *mask = keep + NAME_HASH_STRIDE_BYTES - len;
    return (uint32_t)name_hash_mix(state, name_hash_load(word) & name_hash_load(mask),
                                   name_hash_load(word + 8) & name_hash_load(mask + 8));
}

#endif
