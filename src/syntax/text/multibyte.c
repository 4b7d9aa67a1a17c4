#include "syntax/text/multibyte.h"

static bool is_high(char byte)
{
    return (unsigned char)byte > 0x7f;
}

/* For bytes that are all above 127. */
static bool is_utf8(const char *at, const char *end)
{
    while (at < end) {
        unsigned char first = (unsigned char)*at++;
        if (first < 0xc2 || first > 0xf4)
            return false;
        for (int rest = first < 0xe0 ? 1 : first < 0xf0 ? 2 : 3; rest > 0; rest--)
            if (at == end || (unsigned char)*at++ > 0xbf)
                return false;
    }
    return true;
}

/* Do the bytes before `at` end with the first half of a character? */
static bool follows_lead_byte(Str text, const char *at)
{
    const char *run = at;
    while (run > text.ptr && is_high(run[-1]))
        run--;
    return (at - run) % 2 == 1 && !is_utf8(run, at);
}

/* Latin-1 has such bytes too, as in "\"caf\xe9\"". There the string would not end on its line if
 * the backslash were part of a character. */
static bool string_ends_on_line(Str text, const char *at)
{
    enum { MOST_BYTES = 1000 };
    const char *end = text.ptr + text.len;
    end = end - at > MOST_BYTES ? at + MOST_BYTES : end;
    bool is_open = true;
    for (; at < end && *at != '\n'; at++) {
        if (*at == '"')
            is_open = !is_open;
        else if (*at == '\\' && at + 1 < end && !follows_lead_byte(text, at))
            at++;
    }
    return !is_open;
}

bool multibyte_owns_backslash(Str text, const char *backslash)
{
    if (!follows_lead_byte(text, backslash))
        return false;
    const char *next = backslash + 1;
    return next == text.ptr + text.len || *next == '\n' || *next == '\r' ||
           string_ends_on_line(text, next);
}
