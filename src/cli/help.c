#include "cli/help.h"

#include "cli/options.h"

static void pad(Buffer *out, size_t line_start, size_t column)
{
    do
        buffer_add(out, STR(" "));
    while (out->len - line_start < column);
}

static void write_usage(const Option *option, Buffer *out)
{
    if (option->letter)
        buffer_printf(out, "-%c", option->letter);
    if (!option->letter || !option->value)
        buffer_printf(out, "%s--%s", option->letter ? " " : "", option->name);
    if (option->value)
        buffer_printf(out, " %s", option->value);
}

/* The queries stand beside as many options, and the remaining options are only named. */
void help_write(Buffer *out)
{
    enum { QUERY_SUMMARY = 16, OPTION = 38, OPTION_SUMMARY = 53, WIDTH = 79 };
    buffer_add(out,
               STR("wend: browse a source tree by its symbols.    wend [OPTIONS] [QUERY] [TARGET]\n"
                   "  wend vfs_read               browse from its definition; ? lists the keys\n"
                   "  wend -r fs/open.c:120:9     the references of the one entity named there\n"
                   "  wend --writes inode.i_size  who assigns to this member\n"
                   "  make 2>&1 | wend -          browse a build's errors, or a kernel oops\n\n"));
    size_t queries = 0;
    while (option_at(queries)->type == OPTION_QUERY)
        queries++;
    for (size_t i = 0; i < queries; i++) {
        size_t start = out->len;
        buffer_add(out, option_at(i)->letter ? STR(" ") : STR("    "));
        write_usage(option_at(i), out);
        pad(out, start, QUERY_SUMMARY);
        buffer_add(out, str_of(option_at(i)->summary));
        pad(out, start, OPTION);
        write_usage(option_at(queries + i), out);
        pad(out, start, OPTION_SUMMARY);
        buffer_printf(out, "%s\n", option_at(queries + i)->summary);
    }
    size_t start = out->len;
    for (size_t i = 2 * queries; option_at(i); i++) {
        const char *value = option_at(i)->value ? option_at(i)->value : "";
        if (out->len - start + strlen(" -- ,") + strlen(option_at(i)->name) + strlen(value) >
            WIDTH) {
            buffer_add(out, STR("\n"));
            start = out->len;
        }
        buffer_printf(out, " --%s%s%s,", option_at(i)->name, value[0] ? " " : "", value);
    }
    buffer_add(out, STR(" or see man wend\n"));
}
