/* Text as a pointer and a length. A Str owns nothing and need not end in a NUL. */
#ifndef WEND_BASE_STR_H
#define WEND_BASE_STR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const char *ptr; /* may be NULL when `len` is 0 */
    size_t len;
} Str;

#define STR(literal) ((Str){"" literal, sizeof(literal) - 1})

#define UTF8_BOM "\xef\xbb\xbf"

/* The two arguments that "%.*s" takes. */
#define STR_ARG(text) (int)(text).len, ((text).ptr ? (text).ptr : "")

static inline Str str_of(const char *text)
{
    return (Str){text, text ? strlen(text) : 0};
}

static inline bool str_equal(Str a, Str b)
{
    return a.len == b.len && (a.len == 0 || memcmp(a.ptr, b.ptr, a.len) == 0);
}

/* The bytes from `start` up to `end`, both clamped to the text. */
static inline Str str_slice(Str text, size_t start, size_t end)
{
    end = end < text.len ? end : text.len;
    return start < end ? (Str){text.ptr + start, end - start} : (Str){text.ptr, 0};
}

/* The bytes from `start` on, likewise. */
static inline Str str_from(Str text, size_t start)
{
    return str_slice(text, start, text.len);
}

/* Can this byte stand in an identifier? Bytes outside ASCII and `$` can. */
static inline bool str_is_name_byte(unsigned char byte)
{
    return (unsigned)((byte | 0x20) - 'a') < 26 || (unsigned)(byte - '0') < 10 || byte == '_' ||
           byte == '$' || byte >= 0x80;
}

/* Is `byte` among `bytes`? A NUL never is. */
static inline bool str_is_one_of(int byte, const char *bytes)
{
    return byte != '\0' && strchr(bytes, byte) != NULL;
}

/* How many name bytes open `text`. */
static inline size_t str_name_length(Str text)
{
    size_t length = 0;
    while (length < text.len && str_is_name_byte((unsigned char)text.ptr[length]))
        length++;
    return length;
}

/* Byte order, as memcmp() gives it; a prefix sorts first. */
int str_compare(Str a, Str b);
bool str_starts_with(Str text, Str prefix);
bool str_ends_with(Str text, Str suffix);
bool str_contains(Str text, Str part);

/* The first offset, from `start` on, at which `name` stands with no name byte beside it; or else
 * the length of `text`. */
size_t str_find_name(Str text, Str name, size_t start);

/* Without the white space at both ends. */
Str str_trim(Str text);

/* Without `prefix`, if it starts with that. */
Str str_without_prefix(Str text, Str prefix);

/* Is `word` in a list of words parted by spaces? `list` may be NULL. */
bool str_list_has(const char *list, Str word);

/* The offset of the first LF at or after `offset`, or else the length of the text. */
size_t str_line_end(Str text, size_t offset);

/* What follows the last `separator`, or all of `text`. */
Str str_after_last(Str text, char separator);

/* What precedes the last `separator`, or nothing. */
Str str_before_last(Str text, char separator);

/* Removes from `rest` and returns what precedes its first `separator`, or all that is left. */
Str str_take(Str *rest, char separator);

uint64_t str_hash(Str text, uint64_t seed);

#endif
