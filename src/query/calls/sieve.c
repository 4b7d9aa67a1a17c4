#include "query/calls/sieve.h"

#include "resolve/relations/reading.h"

enum { CONTEXT_BYTES = 300 };

static bool is_blank(char byte)
{
    return str_is_one_of(byte, " \t\r\n\\");
}

static Str skip_blanks(Str text)
{
    while (text.len && is_blank(text.ptr[0]))
        text = str_from(text, 1);
    return text;
}

static char first_byte(Str text)
{
    return text.len ? text.ptr[0] : '\0';
}

static char last_byte(Str text)
{
    while (text.len && is_blank(text.ptr[text.len - 1]))
        text.len--;
    return text.len ? text.ptr[text.len - 1] : '\0';
}

static bool assigns(Str after)
{
    return first_byte(after) == '=' && !str_starts_with(after, STR("=="));
}

/* `Type name[] = {` and `(Type){`, unless a designator follows; and `Type name = MACRO(`. */
static bool may_begin_table(Str after)
{
    size_t at = 0;
    while (at < after.len && !str_is_one_of(after.ptr[at], "{;=(,"))
        at++;
    bool is_pointer = first_byte(after) == '*';
    Str rest = skip_blanks(str_from(after, at + assigns(str_from(after, at))));
    if (is_pointer || first_byte(rest) != '{')
        return !is_pointer && assigns(str_from(after, at)) && str_name_length(rest) &&
               first_byte(skip_blanks(str_from(rest, str_name_length(rest)))) == '(';
    return at > 0 && first_byte(skip_blanks(str_from(rest, 1))) != '.';
}

/* The name before the bracket that is still open at the end of `before`. */
static Str callee_around(Str before)
{
    for (int depth = 0; before.len; before.len--) {
        char byte = before.ptr[before.len - 1];
        depth += (byte == ')') - (byte == '(');
        if (str_is_one_of(byte, ";{}"))
            return (Str){0};
        if (depth < 0)
            break;
    }
    size_t end = before.len ? before.len - 1 : 0;
    size_t start = end;
    while (start > 0 && str_is_name_byte((unsigned char)before.ptr[start - 1]))
        start--;
    return str_slice(before, start, end);
}

static bool is_in_capitals(Str name)
{
    for (size_t i = 0; i < name.len; i++)
        if (name.ptr[i] >= 'a')
            return false;
    return name.len > 0;
}

/* Is it all of a first argument, as in `assign_pointer(p->run, f)`? */
static bool is_first_argument(Str before)
{
    while (before.len && (str_is_name_byte((unsigned char)before.ptr[before.len - 1]) ||
                          str_is_one_of(before.ptr[before.len - 1], ".->[]&")))
        before.len--;
    return str_is_one_of(last_byte(before), "()");
}

/* In C, a member follows `.` or `->`, is given to a macro, or is declared. */
static bool may_be_member(Str before, Str after, FlowDirection direction)
{
    char previous = last_byte(before);
    char next = first_byte(after);
    if (previous == '(' || previous == ',')
        return str_is_one_of(next, ",)") &&
               (direction == FLOW_UP ? previous == '(' : is_in_capitals(callee_around(before)));
    if (previous != '.' && previous != '>')
        return direction == FLOW_DOWN && str_is_one_of(next, ");");
    if (direction == FLOW_UP)
        return !assigns(after) && next != '.' && next != '-';
    if (next == ',')
        return is_first_argument(before);
    while (first_byte(after) == ')')
        after = str_from(after, 1);
    /* A macro's body may end with it. */
    return first_byte(after) == '\n' || first_byte(after) == '\r' || first_byte(after) == '[' ||
           assigns(skip_blanks(after));
}

bool sieve_passes(const Source *source, uint32_t offset, Str name, const FlowSeek *seek)
{
    unsigned bits = reading_sought(seek, name);
    Str before =
        str_slice(source->text, offset > CONTEXT_BYTES ? offset - CONTEXT_BYTES : 0, offset);
    Str after = str_slice(source->text, offset + name.len, offset + name.len + CONTEXT_BYTES);
    bool ends_line = str_is_one_of(first_byte(after), "\r\n");
    after = skip_blanks(after);
    if ((bits & (SOUGHT_MACRO | SOUGHT_PLACE)) ||
        ((bits & SOUGHT_TABLE) && may_begin_table(after)) ||
        ((bits & SOUGHT_STEM) && str_is_one_of(last_byte(before), "(,") &&
         str_is_one_of(first_byte(after), ",)")))
        return true;
    if (first_byte(after) == '(' && seek->direction == FLOW_UP)
        bits &= ~(unsigned)SOUGHT_VALUE;
    if (!(bits & (SOUGHT_VALUE | SOUGHT_CALLEE | SOUGHT_RESULT | SOUGHT_TARGET)))
        return false;
    return (bits & SOUGHT_BARE) || language_family(source->language) != FAMILY_C ||
           (ends_line && str_is_one_of(last_byte(before), ".>")) ||
           may_be_member(before, after, seek->direction);
}
