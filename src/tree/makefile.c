#include "tree/makefile.h"

#include "base/buffer.h"

#include <ctype.h>

/* In order, so that of nested conditions the least counts. */
typedef enum { MAKE_LEFT_OUT, MAKE_UNDECIDED, MAKE_KEPT } MakeVerdict;

typedef struct {
    MakeVerdict here;    /* with the conditions around it */
    MakeVerdict earlier; /* was an earlier arm taken? */
} MakeArm;

typedef struct {
    const Configuration *configuration;
    VEC(MakeArm) arms;
    Buffer expanded;
} MakeReader;

Str makefile_take_word(Str *rest)
{
    *rest = str_trim(*rest);
    size_t length = 0;
    while (length < rest->len && !isspace((unsigned char)rest->ptr[length]))
        length++;
    Str word = str_slice(*rest, 0, length);
    *rest = str_from(*rest, length);
    return word;
}

static Str value_of(MakeReader *reader, Str name)
{
    Str rest;
    if (configuration_setting(reader->configuration, name, &rest) == PREDEFINED_DEFINED)
        return str_equal(str_trim(rest), STR("1")) ? STR("y") : str_trim(rest);
    Buffer module = {0};
    buffer_printf(&module, "%.*s_MODULE", STR_ARG(name));
    Predefined state = configuration_setting(reader->configuration, buffer_str(&module), &rest);
    vec_free(&module);
    return state == PREDEFINED_DEFINED ? STR("m") : STR("");
}

/* Puts in the value of each `$(CONFIG_X)`. Any other `$` stays. */
static Str expand(MakeReader *reader, Str text)
{
    reader->expanded.len = 0;
    while (text.len) {
        Str name = str_from(text, strlen("$("));
        name = str_slice(name, 0, str_name_length(name));
        size_t whole = name.len + strlen("$()");
        bool is_setting = str_starts_with(text, STR("$(CONFIG_")) && whole <= text.len &&
                          text.ptr[whole - 1] == ')';
        buffer_add(&reader->expanded, is_setting ? value_of(reader, name) : str_slice(text, 0, 1));
        text = str_from(text, is_setting ? whole : 1);
    }
    return buffer_str(&reader->expanded);
}

static MakeVerdict test(MakeReader *reader, Str keyword, Str rest)
{
    bool is_wanted = !str_starts_with(keyword, STR("ifn"));
    rest = str_trim(rest);
    if (str_ends_with(keyword, STR("def"))) {
        if (!str_starts_with(rest, STR("CONFIG_")))
            return MAKE_UNDECIDED;
        return (value_of(reader, rest).len > 0) == is_wanted ? MAKE_KEPT : MAKE_LEFT_OUT;
    }
    rest = expand(reader, rest);
    if (str_contains(rest, STR("$")) || !str_starts_with(rest, STR("(")))
        return MAKE_UNDECIDED;
    rest = str_before_last(str_from(rest, 1), ')');
    Str left = str_trim(str_take(&rest, ','));
    return str_equal(left, str_trim(rest)) == is_wanted ? MAKE_KEPT : MAKE_LEFT_OUT;
}

static MakeVerdict least(MakeVerdict one, MakeVerdict other)
{
    return one < other ? one : other;
}

/* Returns whether the line was `ifdef`, `else` or one of their kin. */
static bool read_condition(MakeReader *reader, Str line)
{
    static const char tests[] = "ifdef ifndef ifeq ifneq";
    Str keyword = str_slice(line, 0, str_name_length(line));
    Str rest = str_trim(str_from(line, keyword.len));
    MakeVerdict earlier = MAKE_LEFT_OUT;
    if (str_list_has("else endif", keyword) && reader->arms.len) {
        earlier = reader->arms.items[--reader->arms.len].earlier;
        if (str_equal(keyword, STR("endif")))
            return true;
        keyword = str_slice(rest, 0, str_name_length(rest));
        rest = str_from(rest, keyword.len);
    } else if (!str_list_has(tests, keyword)) {
        return false;
    }
    MakeVerdict own = str_list_has(tests, keyword) ? test(reader, keyword, rest) : MAKE_KEPT;
    MakeVerdict outer = reader->arms.len ? vec_last(&reader->arms).here : MAKE_KEPT;
    vec_push(&reader->arms, (MakeArm){least(outer, least(own, (MakeVerdict)(MAKE_KEPT - earlier))),
                                      own > earlier ? own : earlier});
    return true;
}

static void read_assignment(MakeReader *reader, Str line, AssignmentSink *sink, void *context)
{
    Str value = line;
    Str name = str_take(&value, '=');
    if (name.len == line.len || name.len == 0)
        return;
    char sign = name.ptr[name.len - 1];
    name = expand(reader, str_trim(str_slice(name, 0, name.len - str_is_one_of(sign, "+:?"))));
    MakeVerdict verdict = reader->arms.len ? vec_last(&reader->arms).here : MAKE_KEPT;
    sink(context, &(Assignment){name, value, sign == '+' || sign == '?',
                                verdict == MAKE_UNDECIDED || str_contains(name, STR("$")),
                                verdict == MAKE_LEFT_OUT});
}

void makefile_read(Str text, const Configuration *configuration, AssignmentSink *sink,
                   void *context)
{
    MakeReader reader = {.configuration = configuration};
    Buffer joined = {0};
    while (text.len) {
        Str part = str_trim(str_take(&text, '\n'));
        bool goes_on = str_ends_with(part, STR("\\"));
        buffer_printf(&joined, "%.*s ", STR_ARG(str_slice(part, 0, part.len - goes_on)));
        if (goes_on && text.len)
            continue;
        Str line = buffer_str(&joined);
        line = str_trim(str_take(&line, '#'));
        if (!read_condition(&reader, line))
            read_assignment(&reader, line, sink, context);
        joined.len = 0;
    }
    vec_free(&joined);
    vec_free(&reader.arms);
    vec_free(&reader.expanded);
}
