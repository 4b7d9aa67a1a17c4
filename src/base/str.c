#include "base/str.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

int str_compare(Str a, Str b)
{
    size_t shared = a.len < b.len ? a.len : b.len;
    int order = shared ? memcmp(a.ptr, b.ptr, shared) : 0;
    return order ? order : (a.len > b.len) - (a.len < b.len);
}

bool str_starts_with(Str text, Str prefix)
{
    return str_equal(str_slice(text, 0, prefix.len), prefix);
}

bool str_ends_with(Str text, Str suffix)
{
    return text.len >= suffix.len &&
           str_equal(str_slice(text, text.len - suffix.len, text.len), suffix);
}

bool str_contains(Str text, Str part)
{
    return part.len == 0 || (text.len > 0 && memmem(text.ptr, text.len, part.ptr, part.len));
}

static bool is_space(char byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

Str str_trim(Str text)
{
    size_t start = 0;
    size_t end = text.len;
    while (start < end && is_space(text.ptr[start]))
        start++;
    while (start < end && is_space(text.ptr[end - 1]))
        end--;
    return str_slice(text, start, end);
}

Str str_without_prefix(Str text, Str prefix)
{
    return str_starts_with(text, prefix) ? str_slice(text, prefix.len, text.len) : text;
}

bool str_list_has(const char *list, Str word)
{
    if (!list || word.len == 0 || word.ptr[0] == '\0')
        return false;
    for (const char *at = strchr(list, word.ptr[0]); at; at = strchr(at + 1, word.ptr[0]))
        if ((at == list || at[-1] == ' ') && str_equal((Str){at, strcspn(at, " ")}, word))
            return true;
    return false;
}

size_t str_line_end(Str text, size_t offset)
{
    const char *found =
        offset < text.len ? memchr(text.ptr + offset, '\n', text.len - offset) : NULL;
    return found ? (size_t)(found - text.ptr) : text.len;
}

Str str_after_last(Str text, char separator)
{
    size_t start = text.len;
    while (start > 0 && text.ptr[start - 1] != separator)
        start--;
    return str_slice(text, start, text.len);
}

Str str_before_last(Str text, char separator)
{
    size_t kept = text.len - str_after_last(text, separator).len;
    return str_slice(text, 0, kept ? kept - 1 : 0);
}

Str str_take(Str *rest, char separator)
{
    const char *found = rest->len ? memchr(rest->ptr, separator, rest->len) : NULL;
    size_t end = found ? (size_t)(found - rest->ptr) : rest->len;
    Str taken = str_slice(*rest, 0, end);
    *rest = str_slice(*rest, end + 1, rest->len);
    return taken;
}

uint64_t str_hash(Str text, uint64_t seed)
{
    return XXH3_64bits_withSeed(text.len ? text.ptr : "", text.len, seed);
}

static bool is_name_byte_at(Str text, size_t at)
{
    return at < text.len && str_is_name_byte((unsigned char)text.ptr[at]);
}

size_t str_find_name(Str text, Str name, size_t start)
{
    for (size_t at = start; at < text.len; at++) {
        const char *found = memmem(text.ptr + at, text.len - at, name.ptr, name.len);
        if (!found)
            break;
        at = (size_t)(found - text.ptr);
        if (!is_name_byte_at(text, at - 1) && !is_name_byte_at(text, at + name.len))
            return at;
    }
    return text.len;
}
