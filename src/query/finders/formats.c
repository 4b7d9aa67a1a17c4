#include "query/finders/formats.h"

#include <ctype.h>

/* Stands in a format's pattern for a conversion: any text, or a number. */
enum { ANY_TEXT = 1, ANY_NUMBER = 2 };

enum { LETTER_WEIGHT = 4, WHOLE_END_BONUS = 3, MISFIT_PENALTY = 6, LINK_BYTES_MAX = 120 };

static bool is_quote(char byte)
{
    return str_is_one_of(byte, "\"'`");
}

static bool is_conversion(char byte)
{
    return byte == ANY_TEXT || byte == ANY_NUMBER;
}

static void add_conversion(Buffer *pattern, char sort)
{
    if (pattern->len && is_conversion(vec_last(pattern)))
        vec_last(pattern) = ANY_TEXT;
    else
        vec_push(pattern, sort);
}

/* `%-8.*lu`, `%(name)s` and `%pI4`. Returns the bytes that it takes. */
static size_t read_percent(Str text, Buffer *pattern)
{
    if (str_starts_with(text, STR("%%")) || str_starts_with(text, STR("% "))) {
        vec_push(pattern, '%');
        return text.ptr[1] == '%' ? 2 : 1;
    }
    size_t at = 1;
    if (str_starts_with(text, STR("%(")))
        at = 2 + str_name_length(str_from(text, 2)) + 1;
    while (at < text.len && str_is_one_of(text.ptr[at], "-+#'0123456789.*$hlLzZjt"))
        at++;
    char letter = at < text.len ? text.ptr[at++] : 's';
    while (letter == 'p' && at < text.len && isalnum((unsigned char)text.ptr[at]))
        at++;
    add_conversion(pattern, str_is_one_of(letter, "diuxXo") ? ANY_NUMBER : ANY_TEXT);
    return at;
}

/* The length of `{}`, `{0}`, `{name:>8}` or `${name}` at the start of `text`, or 0. */
static size_t hole_length(Str text)
{
    size_t open = str_starts_with(text, STR("${")) || str_starts_with(text, STR("#{"));
    if (text.len <= open || text.ptr[open] != '{')
        return 0;
    for (size_t at = open + 1; at < text.len && !str_is_one_of(text.ptr[at], " {"); at++)
        if (text.ptr[at] == '}')
            return at + 1;
    return 0;
}

static void add_contents(Str text, Buffer *pattern)
{
    while (text.len) {
        size_t taken = hole_length(text);
        if (taken) {
            add_conversion(pattern, ANY_TEXT);
        } else if (text.ptr[0] == '%') {
            taken = read_percent(text, pattern);
        } else if (text.ptr[0] == '\\' && text.len > 1) {
            char letter = text.ptr[1];
            taken = 2;
            if (!str_is_one_of(letter, "\nr"))
                vec_push(pattern, letter == 'n' ? '\n' : letter == 't' ? '\t' : letter);
        } else {
            taken = 1;
            vec_push(pattern, text.ptr[0]);
        }
        text = str_from(text, taken);
    }
}

/* Without its prefix and its quotes. Around a hole, as in f"a {b} c", without the hole's marks. */
static Str contents_of(Str literal, bool follows_hole)
{
    size_t start = follows_hole ? 0 : str_name_length(literal);
    if (follows_hole && str_is_one_of(literal.ptr[0], "}:!"))
        while (start < literal.len && literal.ptr[start++] != '}')
            continue;
    char quote = follows_hole || start >= literal.len ? '"' : literal.ptr[start];
    size_t quotes = follows_hole ? 0 : 1;
    if (quotes && literal.len >= start + 6 && literal.ptr[start + 1] == quote &&
        literal.ptr[start + 2] == quote)
        quotes = 3;
    Str text = str_from(literal, start + quotes);
    if (text.len && is_quote(text.ptr[text.len - 1]))
        return str_slice(text, 0, text.len - (quotes == 3 ? 3 : 1));
    text.len -= str_ends_with(text, STR("{"));
    text.len -= str_ends_with(text, STR("$"));
    return text;
}

/* "a" "b" and "a" + "b" join as they are; "a" NAME "b" and "a" + x + "b" with a conversion. */
typedef enum { JOINT_NONE, JOINT_PLAIN, JOINT_VALUE } Joint;

static Joint joint_of(Str between)
{
    between = str_trim(between);
    while (str_starts_with(between, STR("\\")) || str_ends_with(between, STR("\\")))
        between = str_trim(between.ptr[0] == '\\' ? str_from(between, 1)
                                                  : str_slice(between, 0, between.len - 1));
    if (between.len == 0 || str_equal(between, STR("+")) || str_equal(between, STR("<<")))
        return JOINT_PLAIN;
    if (between.len > LINK_BYTES_MAX || str_contains(between, STR(";")))
        return JOINT_NONE;
    bool is_sum = str_starts_with(between, STR("+")) && str_ends_with(between, STR("+"));
    bool is_stream = str_starts_with(between, STR("<<")) && str_ends_with(between, STR("<<"));
    bool is_macro =
        str_name_length(between) == between.len && !islower((unsigned char)between.ptr[0]);
    return is_sum || is_stream || is_macro ? JOINT_VALUE : JOINT_NONE;
}

size_t formats_read(Str text, const Spans *strings, size_t first, Buffer *pattern)
{
    pattern->len = 0;
    bool follows_hole = false;
    for (size_t i = first;; i++) {
        const Span *span = &strings->items[i];
        Str literal = span_text(text, span);
        add_contents(contents_of(literal, follows_hole), pattern);
        if (i + 1 == strings->len)
            return i + 1;
        Str between = str_slice(text, span->offset + span->length, span[1].offset);
        follows_hole = !is_quote(literal.ptr[literal.len - 1]) && between.len < LINK_BYTES_MAX &&
                       !str_contains(between, STR("\n"));
        Joint joint = follows_hole ? JOINT_VALUE : joint_of(between);
        if (joint == JOINT_NONE)
            return i + 1;
        if (joint == JOINT_VALUE)
            add_conversion(pattern, ANY_TEXT);
    }
}

static size_t find(Str text, Str part, size_t from)
{
    for (size_t at = from; at + part.len <= text.len; at++)
        if (text.ptr[at] == part.ptr[0] && memcmp(text.ptr + at, part.ptr, part.len) == 0)
            return at;
    return SIZE_MAX;
}

uint32_t formats_count_letters(Str text)
{
    uint32_t letters = 0;
    for (size_t i = 0; i < text.len; i++)
        letters += isalpha((unsigned char)text.ptr[i]) || (unsigned char)text.ptr[i] >= 0x80;
    return letters;
}

static bool is_number(Str text)
{
    text = str_trim(text);
    for (size_t i = 0; i < text.len; i++)
        if (!isxdigit((unsigned char)text.ptr[i]) && !str_is_one_of(text.ptr[i], "-+x"))
            return false;
    return text.len > 0;
}

/* `pattern` is one line. If it `ends_line`, nothing may have been printed after it. */
static FormatFit fit_line(Str pattern, bool ends_line, Str message)
{
    FormatFit fit = {0};
    size_t at = 0;
    uint32_t misfits = 0;
    char conversion = 0;
    while (pattern.len) {
        size_t length = 0;
        while (length < pattern.len && !is_conversion(pattern.ptr[length]))
            length++;
        Str piece = str_slice(pattern, 0, length);
        bool is_last = length == pattern.len;
        if (piece.len) {
            bool is_at_end = is_last && str_ends_with(str_from(message, at), piece);
            size_t found = is_at_end ? message.len - piece.len : find(message, piece, at);
            if (found == SIZE_MAX)
                return (FormatFit){0};
            misfits += conversion == ANY_NUMBER && at && !is_number(str_slice(message, at, found));
            at = found + piece.len;
            fit.letters += formats_count_letters(piece);
            fit.score += (uint32_t)piece.len;
        }
        conversion = is_last ? '\0' : pattern.ptr[length];
        pattern = str_from(pattern, length + 1);
    }
    Str rest = str_from(message, at);
    bool is_number_last = conversion == ANY_NUMBER && is_number(rest);
    fit.reaches_end = conversion ? conversion == ANY_TEXT || is_number_last : rest.len == 0;
    if (ends_line && !conversion && formats_count_letters(rest))
        return (FormatFit){0};
    misfits += conversion && rest.len == 0;
    fit.score +=
        LETTER_WEIGHT * fit.letters + (fit.reaches_end ? WHOLE_END_BONUS : 0) + is_number_last;
    fit.score -= misfits * MISFIT_PENALTY < fit.score ? misfits * MISFIT_PENALTY : fit.score;
    return fit;
}

FormatFit formats_fit(Str pattern, Str message)
{
    FormatFit best = {0};
    while (pattern.len) {
        bool ends_line = str_contains(pattern, STR("\n"));
        FormatFit fit = fit_line(str_trim(str_take(&pattern, '\n')), ends_line, message);
        best = fit.score > best.score ? fit : best;
    }
    return best;
}
