#include "cli/help.h"

#include "base/memory.h"
#include "cli/options.h"

static void pad(Buffer *out, size_t line_start, size_t column)
{
    do
        buffer_add(out, STR(" "));
    while (out->len - line_start < column);
}

static void write_option(const Option *option, Buffer *out)
{
    enum { USAGE_WIDTH = 17 };
    size_t start = out->len;
    if (option->letter)
        buffer_printf(out, "-%c ", option->letter);
    buffer_printf(out, "--%s%s%s", option->name, option->value ? " " : "",
                  option->value ? option->value : "");
    pad(out, start, USAGE_WIDTH);
    buffer_add(out, str_of(option->summary));
}

/* The heading of the group that begins with this option, or NULL. */
static const char *heading_at(const Option *option)
{
    static const char *const groups[][2] = {
        {"def", "Ask"},
        {"to", "Follow calls"},
        {"path", "Narrow and show the rows"},
        {"config", "Read the code as it is built"},
        {"directory", "The tree and its index"},
    };
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        if (strcmp(option->name, groups[i][0]) == 0)
            return groups[i][1];
    return NULL;
}

/* Options stand two to a line, where they fit. */
void help_write(Buffer *out)
{
    enum { SECOND_COLUMN = 41, WIDTH = 79 };
    buffer_add(out,
               STR("wend: browse a source tree by its symbols.    wend [OPTIONS] [QUERY] [TARGET]\n"
                   "  wend vfs_read               browse from its definition; ? lists the keys\n"
                   "  wend -r fs/open.c:120:9     the references of the one entity named there\n"
                   "  wend --writes inode.i_size  who assigns to this member\n"
                   "  make 2>&1 | wend -          browse a build's errors, or a kernel oops"));
    Buffer cell = {0};
    size_t start = out->len;
    for (size_t i = 0; option_at(i); i++) {
        cell.len = 0;
        write_option(option_at(i), &cell);
        const char *heading = heading_at(option_at(i));
        if (heading)
            buffer_printf(out, "\n%s", heading);
        if (heading || out->len - start >= SECOND_COLUMN || SECOND_COLUMN + cell.len > WIDTH) {
            buffer_add(out, STR("\n"));
            start = out->len;
        }
        pad(out, start, out->len > start ? SECOND_COLUMN : 2);
        buffer_add(out, buffer_str(&cell));
    }
    buffer_add(out, STR("\nman wend says more.\n"));
    vec_free(&cell);
}
