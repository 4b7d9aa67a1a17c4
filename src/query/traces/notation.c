#include "query/traces/notation.h"

#include "base/memory.h"

#include <ctype.h>

/* A number too large for a line is read as the largest. */
static size_t read_number(Str text, uint32_t *number)
{
    uint64_t value = 0;
    size_t length = 0;
    for (; length < text.len && isdigit((unsigned char)text.ptr[length]); length++) {
        value = value * 10 + (uint64_t)(text.ptr[length] - '0');
        value = value < UINT32_MAX ? value : UINT32_MAX;
    }
    *number = (uint32_t)value;
    return length;
}

size_t notation_read_position(Str text, Target *place)
{
    uint32_t line;
    uint32_t column;
    size_t length = read_number(text, &line);
    if (length == 0 || str_name_length(str_from(text, length)))
        return 0;
    place->line = line;
    if (!str_starts_with(str_from(text, length), STR(":")))
        return length;
    size_t end = length + 1 + read_number(str_from(text, length + 1), &column);
    if (end == length + 1 || str_name_length(str_from(text, end)))
        return length;
    place->column = column;
    return end;
}

/* Do these dotted parts say that the compiler cloned or split a function? `part` and its like are
 * names of members too, but never with a number after them. */
static bool is_clone_suffix(Str parts)
{
    Str first = str_take(&parts, '.');
    if (str_equal(first, STR("cold")) || str_equal(first, STR("localalias")))
        return true;
    Str number = parts.len ? str_take(&parts, '.') : first;
    return number.len && isdigit((unsigned char)number.ptr[0]);
}

Str notation_frame_function(Str word)
{
    Str name = str_slice(word, 0, str_name_length(word));
    Str rest = str_from(word, name.len);
    Str suffix = str_take(&rest, '+');
    if (name.len == 0 || isdigit((unsigned char)name.ptr[0]) ||
        (suffix.len && suffix.ptr[0] != '.'))
        return (Str){0};
    bool has_offset = str_starts_with(rest, STR("0x"));
    return has_offset || (suffix.len && is_clone_suffix(str_from(suffix, 1))) ? name : (Str){0};
}

static Str without_keyword(Str word)
{
    static const char *const keywords[] = {"struct ", "union ", "enum ", "class "};
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (str_starts_with(word, str_of(keywords[i])))
            return str_trim(str_from(word, strlen(keywords[i])));
    return word;
}

/* The length of the template arguments that open `text`, or 0. */
static size_t count_template_bytes(Str text)
{
    size_t depth = 0;
    for (size_t at = 0; at < text.len && text.ptr[0] == '<'; at++) {
        depth += text.ptr[at] == '<';
        if (text.ptr[at] == '>' && --depth == 0)
            return at + 1;
    }
    return 0;
}

size_t notation_count_decoration_bytes(Str text)
{
    Str rest = text;
    while (str_starts_with(rest, STR("[abi:")))
        str_take(&rest, ']');
    return text.len - rest.len + count_template_bytes(rest);
}

size_t notation_count_anonymous_bytes(Str text)
{
    static const char *const names[] = {TAG_ANONYMOUS, "(anonymous namespace)", "{anonymous}",
                                        "`anonymous namespace'"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (str_starts_with(text, str_of(names[i])))
            return strlen(names[i]);
    return 0;
}

static size_t count_separator_bytes(Str text)
{
    if (str_starts_with(text, STR("::")) || str_starts_with(text, STR("->")))
        return 2;
    return str_starts_with(text, STR("."));
}

Target notation_read_symbol(Arena *arena, Str word)
{
    word = without_keyword(str_trim(word));
    Target target = {.kind = TARGET_NAME, .text = notation_frame_function(word)};
    target.is_frame = target.text.len > 0;
    if (target.is_frame)
        return target;
    Buffer scope = {0};
    Str rest = str_without_prefix(word, STR("::"));
    for (;;) {
        size_t anonymous = notation_count_anonymous_bytes(rest);
        bool is_receiver = str_starts_with(rest, STR("(*")); /* Go's `(*Server).Put` */
        rest = str_without_prefix(rest, STR("(*"));
        Str part = str_slice(rest, 0, anonymous ? anonymous : str_name_length(rest));
        Str after = str_from(rest, part.len);
        after = is_receiver ? str_without_prefix(after, STR(")")) : after;
        bool is_identifier = part.len && !str_equal(part, STR("operator"));
        after = str_from(after, notation_count_decoration_bytes(after));
        size_t separator = count_separator_bytes(after);
        if (!is_identifier || separator == 0 || separator == after.len) {
            bool has_tail = is_identifier && (after.len == 0 || after.ptr[0] == '(');
            target.text = has_tail ? part : rest;
            break;
        }
        if (!anonymous)
            buffer_printf(&scope, "%s%.*s", scope.len ? "::" : "", STR_ARG(part));
        rest = str_from(after, separator);
    }
    target.scope = arena_str(arena, buffer_str(&scope));
    vec_free(&scope);
    return target;
}

static bool ends_word(char byte)
{
    return (unsigned char)byte <= ' ' || str_is_one_of(byte, "\"'`()[]<>,;=");
}

/* `a.c:12:3` in most tools, `a.c(12,3)` in MSVC and `"a.py", line 12` in Python. */
static bool read_place(Str word, Str after, Target *place)
{
    *place = (Target){.kind = TARGET_PLACE, .path = word};
    for (size_t at = 1; at < word.len; at++) {
        if (word.ptr[at] == ':' && notation_read_position(str_from(word, at + 1), place)) {
            place->path = str_slice(word, 0, at);
            return true;
        }
    }
    if (str_starts_with(after, STR("(")) && str_contains(word, STR("."))) {
        size_t length = notation_read_position(str_from(after, 1), place);
        if (length && str_starts_with(str_from(after, 1 + length), STR(",")))
            read_number(str_from(after, 2 + length), &place->column);
        return length > 0;
    }
    static const char *const leads[] = {"\", line ", " line "};
    for (size_t i = 0; i < COUNT_OF(leads) && str_contains(word, STR(".")); i++)
        if (str_starts_with(after, str_of(leads[i])))
            return notation_read_position(str_from(after, strlen(leads[i])), place) > 0;
    return false;
}

void notation_read_line(Str line, Targets *out)
{
    for (size_t start = 0; start < line.len;) {
        size_t end = start;
        while (end < line.len && !ends_word(line.ptr[end]))
            end++;
        Str word = str_slice(line, start, end);
        /* An oops writes `RIP: 0010:f+0x1/0x2`. A bare `f.cold` could be anything. */
        Str frame = str_after_last(word, ':');
        Str function = str_contains(frame, STR("+0x")) ? notation_frame_function(frame) : (Str){0};
        Target place;
        if (function.len)
            vec_push(out, (Target){.kind = TARGET_NAME, .text = function, .is_frame = true});
        else if (read_place(word, str_from(line, end), &place))
            vec_push(out, place);
        start = end + 1;
    }
}

void notation_strip_colours(Str line, Buffer *stripped)
{
    stripped->len = 0;
    for (size_t at = 0; at < line.len; at++) {
        if (str_starts_with(str_from(line, at), STR("\033["))) {
            at += 2;
            while (at < line.len && !isalpha((unsigned char)line.ptr[at]))
                at++;
        } else if (line.ptr[at] != '\r') {
            vec_push(stripped, line.ptr[at]);
        }
    }
}
