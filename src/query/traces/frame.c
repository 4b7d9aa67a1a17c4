#include "query/traces/frame.h"

#include "query/traces/mangled.h"
#include "query/traces/notation.h"

#include <ctype.h>

/* These bound the work on a long line that is not a frame. */
enum { RETURN_TYPE_WORDS_MAX = 16, TAG_DISTANCE_MAX_BYTES = 1024, WRAPPED_LINES_MAX = 64 };

static Str take_word(Str *rest)
{
    *rest = str_trim(*rest);
    size_t length = 0;
    while (length < rest->len && (unsigned char)rest->ptr[length] > ' ')
        length++;
    Str word = str_slice(*rest, 0, length);
    *rest = str_trim(str_from(*rest, length ? length : 1));
    return word;
}

/* Is it `lead` and a number, with or without a colon? */
static bool is_number(Str word, Str lead, int (*is_digit)(int))
{
    Str digits = str_slice(word, lead.len, word.len - str_ends_with(word, STR(":")));
    for (size_t at = 0; at < digits.len; at++)
        if (!is_digit((unsigned char)digits.ptr[at]))
            return false;
    return digits.len && str_starts_with(word, lead);
}

/* What follows a frame's number and address; nothing if the line is not a frame. */
static Str after_address(Str line)
{
    /* `7  libA.so 0x7f f() + 928` has a bare number, as much other text has. */
    bool has_offset = str_contains(line, STR(" + "));
    Str before[2] = {0};
    for (Str rest = line; rest.len;) {
        Str word = take_word(&rest);
        bool is_led = is_number(before[0], STR("#"), isdigit) ||
                      (has_offset && is_number(before[1], STR(""), isdigit)) ||
                      (str_list_has("at by", before[0]) && str_ends_with(word, STR(":")));
        if (is_led && is_number(word, STR("0x"), isxdigit))
            return str_without_prefix(rest, STR("in "));
        before[1] = before[0];
        before[0] = word;
    }
    /* gdb's innermost frame has no address, nor has any of ThreadSanitizer's. */
    Str number = take_word(&line);
    bool is_bare = is_number(number, STR("#"), isdigit) && !str_ends_with(number, STR(":"));
    return is_bare && str_contains(line, STR("(")) ? line : (Str){0};
}

/* `operator()`, `operator<<` or `operator new[]`. */
static size_t count_operator_bytes(Str text)
{
    size_t at = strlen("operator");
    if (str_starts_with(str_from(text, at), STR("()")))
        return at + 2;
    if (str_starts_with(str_from(text, at), STR(" ")))
        at += 1 + str_name_length(str_from(text, at + 1));
    while (at < text.len && str_is_one_of(text.ptr[at], "+-*/%^&|~!=<>,[]"))
        at++;
    return at;
}

/* Removes a qualified name from `rest`, and returns it without its last template arguments. */
static Str take_qualified(Str *rest)
{
    Str text = *rest;
    for (size_t at = 0;; at += strlen("::")) {
        size_t start = at;
        at += notation_count_anonymous_bytes(str_from(text, at));
        at += str_starts_with(str_from(text, at), STR("~"));
        at += str_name_length(str_from(text, at));
        if (str_equal(str_slice(text, start, at), STR("operator")))
            at = start + count_operator_bytes(str_from(text, start));
        size_t end = at;
        /* `operator<< <int>` */
        at += str_starts_with(str_from(text, at ? at - 1 : 0), STR("< <"));
        at += notation_count_decoration_bytes(str_from(text, at));
        if (end == start || !str_starts_with(str_from(text, at), STR("::"))) {
            *rest = str_from(text, at);
            return str_slice(text, 0, end == start && start ? start - strlen("::") : end);
        }
    }
}

Str frame_parameters(Str text)
{
    size_t depth = 0;
    for (size_t at = 0; at < text.len && text.ptr[0] == '('; at++) {
        depth += text.ptr[at] == '(';
        if (text.ptr[at] == ')' && --depth == 0)
            return str_slice(text, 0, at + 1);
    }
    return (Str){0};
}

/* The name that a parameter list follows, since a return type may come first; else the first name.
 * A lambda's frame thus stands for the function around it. */
static Str find_function(Str text, Str *parameters)
{
    Str first = {0};
    for (int words = 0; words < RETURN_TYPE_WORDS_MAX; words++) {
        Str name = take_qualified(&text);
        if (name.len == 0 || isdigit((unsigned char)name.ptr[0]))
            break;
        if (str_equal(name, STR("decltype"))) {
            text = str_trim(text);
            text = str_from(text, frame_parameters(text).len);
        } else if (str_starts_with(text, STR("("))) {
            *parameters = frame_parameters(text);
            return name;
        } else if (first.len == 0) {
            first = name;
        }
        while (text.len && str_is_one_of(text.ptr[0], " *&-"))
            text = str_from(text, 1);
    }
    return first;
}

static void set_name(Arena *arena, Str written, Frame *frame)
{
    Buffer demangled = {0};
    if (mangled_read_name(written, &demangled) && demangled.len)
        written = arena_str(arena, buffer_str(&demangled));
    vec_free(&demangled);
    Target symbol = notation_read_symbol(arena, written);
    frame->scope = symbol.scope;
    frame->name = symbol.text;
}

bool frame_read_line(Arena *arena, Str line, Frame *frame)
{
    *frame = (Frame){0};
    Str text = after_address(line);
    /* lldb writes the library first, as in libc.so`raise. */
    Str rest = text;
    Str library = str_take(&rest, '`');
    if (library.len && rest.len && !str_contains(library, STR(" ")))
        text = rest;
    Str function = find_function(text, &frame->parameters);
    if (function.len)
        set_name(arena, function, frame);
    /* lldb gives the values in the place of the types. */
    if (str_contains(frame->parameters, STR("=")))
        frame->parameters = (Str){0};
    return frame->name.len > 0;
}

bool frame_is_line(Str line)
{
    Str text = str_trim(line);
    bool is_indented = text.len && text.ptr != line.ptr;
    bool is_of_go = str_contains(text, STR(".go:")) && str_starts_with(line, STR("\t"));
    return after_address(line).len || is_of_go ||
           (is_indented &&
            (str_starts_with(text, STR("at ")) || str_starts_with(text, STR("File \""))));
}

/* Are its last words `at FILE:LINE`? */
static bool ends_in_place(Str line)
{
    Str words[2] = {0};
    while (line.len) {
        words[0] = words[1];
        words[1] = take_word(&line);
    }
    return str_equal(words[0], STR("at")) && str_contains(words[1], STR(":"));
}

Str frame_take_line(Str *text)
{
    Str whole = *text;
    Str first = str_take(text, '\n');
    Str words = first;
    if (!is_number(take_word(&words), STR("#"), isdigit) || ends_in_place(first))
        return first;
    Str rest = *text;
    for (int lines = 0; lines < WRAPPED_LINES_MAX && str_starts_with(rest, STR(" ")); lines++) {
        Str line = str_take(&rest, '\n');
        if (str_starts_with(str_trim(line), STR("#")))
            break;
        if (ends_in_place(line)) {
            *text = rest;
            return str_slice(whole, 0, (size_t)(line.ptr - whole.ptr) + line.len);
        }
    }
    return first;
}

Frame frame_of_symbol(Arena *arena, Str line, Str symbol)
{
    Frame frame = {0};
    set_name(arena, symbol, &frame);
    size_t start = (size_t)(symbol.ptr - line.ptr);
    Str rest = str_slice(line, start, start + symbol.len + TAG_DISTANCE_MAX_BYTES);
    size_t end = start + take_word(&rest).len;
    Str tag = take_word(&rest);
    /* A script may have put the frame's place before its tag. */
    if (str_contains(tag, STR(":")))
        tag = take_word(&rest);
    if (str_starts_with(tag, STR("["))) {
        frame.module = str_slice(tag, 1, 1 + str_name_length(str_from(tag, 1)));
        end = (size_t)(tag.ptr - line.ptr) + tag.len;
    }
    frame.is_unreliable = str_ends_with(str_slice(line, 0, start), STR("? "));
    frame.written = str_slice(line, start - (frame.is_unreliable ? strlen("? ") : 0), end);
    return frame;
}

static size_t count_parameters(Str list)
{
    Str inside = str_trim(str_slice(list, 1, list.len - 1));
    size_t count = inside.len && !str_equal(inside, STR("void"));
    int depth = 0;
    for (size_t at = 0; at < inside.len; at++) {
        depth += str_is_one_of(inside.ptr[at], "(<[{") - str_is_one_of(inside.ptr[at], ")>]}");
        count += depth == 0 && inside.ptr[at] == ',';
    }
    return count;
}

/* A pack, a comment, a directive or an expression may hide the number. */
static bool is_countable(Str list)
{
    for (size_t at = 0; at < list.len; at++)
        if (str_is_one_of(list.ptr[at], "./#\"'-"))
            return false;
    return list.len && !str_contains(list, STR("<<"));
}

bool frame_fits_parameters(const Frame *frame, Str written)
{
    return !is_countable(frame->parameters) || !is_countable(written) ||
           count_parameters(frame->parameters) == count_parameters(written);
}

size_t frame_count_shared_words(const Frame *frame, Str written)
{
    size_t count = 0;
    for (Str rest = frame->parameters; rest.len;) {
        Str word = str_slice(rest, 0, str_name_length(rest));
        rest = str_from(rest, word.len ? word.len : 1);
        bool is_scope = str_starts_with(rest, STR("::"));
        count += word.len && !is_scope && str_find_name(written, word, 0) < written.len;
    }
    return count;
}
