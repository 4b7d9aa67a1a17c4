#include "match/spelling.h"

#include <ctype.h>

enum { SHORT_WORD_BYTES = 5 };

static bool same_letter(Str a, size_t in_a, Str b, size_t in_b)
{
    return in_a < a.len && in_b < b.len &&
           tolower((unsigned char)a.ptr[in_a]) == tolower((unsigned char)b.ptr[in_b]);
}

static Str after(Str text, size_t bytes)
{
    return str_slice(text, bytes, text.len);
}

/* With so few edits allowed, trying each one costs less than filling a table. */
static bool is_within(Str a, Str b, unsigned edits)
{
    if (a.len > b.len + edits || b.len > a.len + edits)
        return false;
    size_t shared = 0;
    while (same_letter(a, shared, b, shared))
        shared++;
    a = after(a, shared);
    b = after(b, shared);
    if (a.len == 0 || b.len == 0)
        return true;
    if (edits-- == 0)
        return false;
    bool swapped = same_letter(a, 0, b, 1) && same_letter(a, 1, b, 0);
    return is_within(after(a, 1), after(b, 1), edits) || is_within(after(a, 1), b, edits) ||
           is_within(a, after(b, 1), edits) ||
           (swapped && is_within(after(a, 2), after(b, 2), edits));
}

unsigned spelling_distance(Str typed, Str meant)
{
    unsigned edits = typed.len <= SHORT_WORD_BYTES ? 1 : 2;
    if (!is_within(typed, meant, edits))
        return SPELLING_FAR;
    while (edits > 0 && is_within(typed, meant, edits - 1))
        edits--;
    return edits;
}
