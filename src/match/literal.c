#include "match/literal.h"

#include "base/memory.h"

#include <ctype.h>

/* The offset after the class that opens at `at`, or 0 if it is more than a list of bytes. */
static size_t skip_class(Str source, size_t at)
{
    at++;
    at += at < source.len && source.ptr[at] == '^';
    at += at < source.len && source.ptr[at] == ']';
    for (; at < source.len && source.ptr[at] != ']'; at++) {
        if (source.ptr[at] == '[')
            return 0;
        at += source.ptr[at] == '\\';
    }
    return at + 1;
}

/* The offset after the item at `at`, or 0 if it is not understood. `exact` gets the one byte that
 * the item stands for, if there is such a byte. */
static size_t skip_item(Str source, size_t at, char *exact)
{
    char byte = source.ptr[at];
    char next = at + 1 < source.len ? source.ptr[at + 1] : '\0';
    if (byte == '[')
        return skip_class(source, at);
    if (byte == '{') {
        while (++at < source.len && source.ptr[at] != '}')
            if (!str_is_one_of(source.ptr[at], "0123456789, "))
                return 0;
        return at + 1;
    }
    if (byte == '(')
        return !str_is_one_of(next, "?*") ||
                       str_starts_with(str_slice(source, at, source.len), STR("(?:"))
                   ? at + 1
                   : 0;
    if (byte == '\\' && isalnum((unsigned char)next))
        return str_is_one_of(next, "bBdDsSwWht") ? at + 2 : 0;
    if (byte == '\\')
        *exact = next;
    else if (!str_is_one_of(byte, ".^$*+?)|"))
        *exact = byte;
    return at + (byte == '\\' ? 2 : 1);
}

/* In UTF mode K and S also match the Kelvin sign and the long s, which no source text relies on. */
void literal_required(Str source, Buffer *literal, bool *caseless)
{
    *caseless = str_starts_with(source, STR("(?i)"));
    Buffer run = {0};
    int depth = 0;
    for (size_t at = *caseless ? strlen("(?i)") : 0; at < source.len;) {
        char exact = '\0';
        size_t end = skip_item(source, at, &exact);
        if (end == 0 || (source.ptr[at] == '|' && depth == 0)) {
            literal->len = 0;
            break;
        }
        depth += (source.ptr[at] == '(') - (source.ptr[at] == ')');
        bool optional = end < source.len && str_is_one_of(source.ptr[end], "*?{");
        if (depth == 0 && !optional && isascii((unsigned char)exact) && exact != '\0')
            vec_push(&run, exact);
        else
            run.len = 0;
        if (run.len > literal->len) {
            literal->len = 0;
            buffer_add(literal, (Str){run.items, run.len});
        }
        at = end;
    }
    vec_free(&run);
}

bool literal_needs_lone_line(Str source)
{
    static const char *const signs[] = {"\\A", "\\z", "\\Z", "\\G", "\\K", "(?!",
                                        "(?<", "(?>", "(?(", "(?-", "(?^", "(*",
                                        "*+",  "++",  "?+",  "}+",  "-m"};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (str_contains(source, str_of(signs[i])))
            return true;
    return false;
}
