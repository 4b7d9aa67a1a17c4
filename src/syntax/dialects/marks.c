#include "syntax/dialects/marks.h"

enum { HEAD_LEXEMES_MAX = 64 };

/* Where the line begins on which the lexeme `at`, or the bracket that it closes, stands. A
 * definition that shares its line begins after the one before it. */
static uint32_t head_start(const Scopes *scopes, uint32_t at)
{
    for (unsigned i = 0; i < HEAD_LEXEMES_MAX; i++, at--) {
        at = scopes_lexeme(scopes, at)->closes ? scopes_lexeme(scopes, at)->link : at;
        if (at <= 1 || scopes_lexeme(scopes, at)->starts_line ||
            scopes_is(scopes, at - 1, "; { } , ("))
            break;
    }
    return at;
}

uint32_t marks_start(const Scopes *scopes, uint32_t at)
{
    uint32_t first = head_start(scopes, at);
    for (unsigned i = 0;
         i < HEAD_LEXEMES_MAX && first > 1 && !scopes_is(scopes, first - 1, "; { } ,"); i++) {
        uint32_t above = head_start(scopes, first - 1);
        if (!scopes_is(scopes, above, "@ #") || scopes_is(scopes, above + 1, "!"))
            break;
        first = above;
    }
    return first;
}

/* Counts the marks, and how many of them are among `names`. */
static unsigned count_marks(const Scopes *scopes, uint32_t name, const char *names, unsigned *among)
{
    unsigned count = 0;
    for (uint32_t at = marks_start(scopes, name); at < name; at++) {
        bool is_attribute = scopes_is(scopes, at, "#") && scopes_is(scopes, at + 1, "[");
        if (is_attribute ||
            (scopes_is(scopes, at, "@") && !scopes_is(scopes, at + 1, "interface"))) {
            uint32_t last = at + 1 + is_attribute;
            last += scopes_is(scopes, last, "unsafe") ? 2 : 0;
            while (scopes_is(scopes, last + 1, ". ::"))
                last += 2;
            count++;
            *among += scopes_is(scopes, last, names);
        } else if (scopes_lexeme(scopes, at)->opens) {
            at = scopes_lexeme(scopes, at)->link;
        }
    }
    return count;
}

bool marks_include(const Scopes *scopes, uint32_t at, const char *names)
{
    unsigned among = 0;
    count_marks(scopes, at, names, &among);
    return among > 0;
}

bool marks_go_beyond(const Scopes *scopes, uint32_t at, const char *names)
{
    unsigned among = 0;
    unsigned count = count_marks(scopes, at, names, &among);
    return count > among;
}
