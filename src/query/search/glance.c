#include "query/search/glance.h"

enum { LINE_MAX_BYTES = 256 };

static char byte_at(Str text, size_t offset)
{
    return (char)(offset < text.len ? text.ptr[offset] : '\n');
}

static size_t find(Str text, char byte, size_t from, size_t end)
{
    const char *found = from < end ? memchr(text.ptr + from, byte, end - from) : NULL;
    return found ? (size_t)(found - text.ptr) : end;
}

/* `R"` also ends strings such as "ERROR", but then a longer word stands before it. */
static bool may_open_raw_string(Str text, size_t quote)
{
    char before = byte_at(text, quote - 2);
    return byte_at(text, quote - 1) == 'R' &&
           (!str_is_name_byte((unsigned char)before) || strchr("LuU8", before));
}

/* Any opener counts, even one in a string. A closer counts unless its star may be an opener's. */
static void advance(Glance *glance, size_t end)
{
    Str text = glance->text;
    for (size_t at = glance->offset; (at = find(text, '/', at, end)) < end; at++) {
        char next = byte_at(text, at + 1);
        if (next == '*' || next == '\\')
            glance->may_be_in_comment = true;
        else if (byte_at(text, at - 1) == '*' && byte_at(text, at - 2) != '/')
            glance->may_be_in_comment = false;
    }
    for (size_t at = glance->offset; (at = find(text, '"', at, end)) < end; at++)
        glance->may_be_in_raw_string |= may_open_raw_string(text, at);
    glance->offset = end;
}

/* Nothing before it on its line opens a literal, a comment or a directive, nor does the line go on
 * from the one above. */
static bool line_is_plain(Str text, size_t start)
{
    for (size_t at = start; start - at < LINE_MAX_BYTES; at--) {
        char byte = byte_at(text, at - 1);
        if (byte == '\n')
            return at < 2 || byte_at(text, at - 2 - (text.ptr[at - 2] == '\r')) != '\\';
        if (byte == '"' || byte == '\'' || byte == '#' || byte == '/' || byte == '$' ||
            (byte == '.' && (unsigned char)(byte_at(text, at - 2) - '0') < 10))
            return false;
    }
    return false;
}

bool glance_is_code(Glance *glance, size_t start, size_t end)
{
    char next = byte_at(glance->text, end);
    advance(glance, start);
    return !glance->may_be_in_comment && !glance->may_be_in_raw_string && next != '"' &&
           next != '\'' && next != '$' && line_is_plain(glance->text, start);
}
