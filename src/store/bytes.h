/* Numbers and text as the index stores them: a number takes 7 bits a byte, low bits first, and text
 * is its length and then its bytes. */
#ifndef WEND_STORE_BYTES_H
#define WEND_STORE_BYTES_H

#include "base/buffer.h"

enum { NUMBER_MAX_BYTES = 5, NUMBER_MORE = 0x80 };

/* Never reads past `end`: it sets `failed` and gives zeros from then on. */
typedef struct {
    const char *at;
    const char *end;
    bool failed;
} ByteReader;

static inline void bytes_put_number(Buffer *out, uint32_t number)
{
    vec_reserve(out, NUMBER_MAX_BYTES);
    char *at = out->items + out->len;
    for (; number >= NUMBER_MORE; number >>= 7)
        *at++ = (char)(number | NUMBER_MORE);
    *at++ = (char)number;
    out->len = (size_t)(at - out->items);
}

static inline void bytes_put_text(Buffer *out, Str text)
{
    bytes_put_number(out, (uint32_t)text.len);
    buffer_add(out, text);
}

static inline Str bytes_of(const Buffer *buffer)
{
    return (Str){buffer->items, buffer->len};
}

static inline ByteReader reader_of(Str bytes)
{
    return (ByteReader){bytes.ptr, bytes.len ? bytes.ptr + bytes.len : bytes.ptr, false};
}

static inline bool reader_has_more(const ByteReader *reader)
{
    return reader->at != reader->end;
}

static inline void reader_fail(ByteReader *reader)
{
    reader->at = reader->end;
    reader->failed = true;
}

static inline uint32_t reader_number(ByteReader *reader)
{
    uint32_t number = 0;
    for (unsigned shift = 0; shift < 32 && reader_has_more(reader); shift += 7) {
        unsigned char byte = (unsigned char)*reader->at++;
        number |= (uint32_t)(byte & ~NUMBER_MORE) << shift;
        if (byte < NUMBER_MORE)
            return number;
    }
    reader_fail(reader);
    return 0;
}

static inline Str reader_bytes(ByteReader *reader, size_t count)
{
    if (count > (size_t)(reader->end - reader->at))
        reader_fail(reader);
    if (count == 0 || reader->failed)
        return STR("");
    reader->at += count;
    return (Str){reader->at - count, count};
}

static inline Str reader_text(ByteReader *reader)
{
    return reader_bytes(reader, reader_number(reader));
}

#endif
