#include "query/traces/mangled.h"

#include <ctype.h>

static char first(Str text)
{
    return text.len ? text.ptr[0] : '\0';
}

static Str take(Str *rest, size_t bytes)
{
    Str taken = str_slice(*rest, 0, bytes);
    *rest = str_slice(*rest, taken.len, rest->len);
    return taken;
}

static bool take_one_of(Str *rest, const char *bytes)
{
    return str_is_one_of(first(*rest), bytes) && take(rest, 1).len;
}

/* `3foo`. Empty if there is none, or it is cut short. */
static Str take_name(Str *rest)
{
    size_t length = 0;
    while (isdigit((unsigned char)first(*rest)) && length <= rest->len)
        length = length * 10 + (size_t)(take(rest, 1).ptr[0] - '0');
    return length <= rest->len ? take(rest, length) : (Str){0};
}

/* From after an `I` to after its `E`. */
static void skip_template_arguments(Str *rest)
{
    for (size_t depth = 1; depth > 0 && rest->len;) {
        if (isdigit((unsigned char)first(*rest))) {
            take_name(rest);
        } else if (take_one_of(rest, "STA")) { /* `S3_`, `T_` and `A4_`, but not `St` */
            if (!islower((unsigned char)first(*rest)))
                str_take(rest, '_');
        } else if (take_one_of(rest, "L")) { /* `Li3E`, or `LN1a1bE3E` for an enumerator */
            if (first(*rest) == 'N')
                str_take(rest, 'E');
            str_take(rest, 'E');
        } else {
            char code = first(take(rest, 1));
            depth += str_is_one_of(code, "INJXF");
            depth -= code == 'E';
        }
    }
}

/* The parts between an `N` and its `E`. */
static bool read_nested(Str rest, Buffer *out)
{
    Str last = {0};
    while (take_one_of(&rest, "rVKRO"))
        continue;
    while (first(rest) != 'E') {
        if (take_one_of(&rest, "I")) {
            skip_template_arguments(&rest);
        } else if (take_one_of(&rest, "B")) {
            take_name(&rest);
        } else if (str_is_one_of(first(rest), "CD")) {
            const char *sign = first(take(&rest, 2)) == 'D' ? "~" : "";
            buffer_printf(out, "::%s%.*s", sign, STR_ARG(last));
        } else if (!take_one_of(&rest, "L")) {
            last = take_name(&rest);
            if (last.len == 0)
                return false;
            if (!str_starts_with(last, STR("_GLOBAL__N")))
                buffer_printf(out, "::%.*s", STR_ARG(last));
        }
    }
    return last.len > 0;
}

bool mangled_read_name(Str symbol, Buffer *out)
{
    if (!str_equal(take(&symbol, 2), STR("_Z")))
        return false;
    take_one_of(&symbol, "Z"); /* something local, which stands in the function that follows */
    if (take_one_of(&symbol, "N"))
        return read_nested(symbol, out);
    take_one_of(&symbol, "L");
    Str name = take_name(&symbol);
    buffer_add(out, name);
    return name.len > 0;
}
