#include "ui/editor.h"

#include "base/memory.h"
#include "base/path.h"
#include "config/ini.h"

enum { ARGUMENTS_MAX = 8 };

typedef enum {
    FORM_LINE,   /* +LINE PATH */
    FORM_COLON,  /* +LINE:COLUMN PATH */
    FORM_COMMA,  /* +LINE,COLUMN PATH */
    FORM_SUFFIX, /* PATH:LINE:COLUMN */
    FORM_GOTO,   /* --goto PATH:LINE:COLUMN */
} Form;

static const struct {
    const char *programs;
    Form form;
} editors[] = {
    {"vi vim nvim view gvim", FORM_LINE},
    {"emacs emacsclient kak micro", FORM_COLON},
    {"nano rnano", FORM_COMMA},
    {"hx helix subl zed", FORM_SUFFIX},
    {"code code-insiders codium cursor", FORM_GOTO},
};

/* The program need not be the first word: `env TERM=xterm emacs -nw`. */
static Form form_of(Str editor)
{
    for (Str word = ini_take_item(&editor); word.len; word = ini_take_item(&editor))
        for (size_t i = 0; i < COUNT_OF(editors); i++)
            if (str_list_has(editors[i].programs, path_base(word)))
                return editors[i].form;
    return FORM_LINE;
}

const char *const *editor_command(Arena *arena, Str editor, Str path, uint32_t line,
                                  uint32_t column)
{
    const char **arguments = arena_new(arena, const char *, ARGUMENTS_MAX);
    const char **next = arguments;
    *next++ = "/bin/sh";
    *next++ = "-c";
    *next++ = arena_printf(arena, "%.*s \"$@\"", STR_ARG(editor)).ptr;
    *next++ = "wend";
    Form form = form_of(editor);
    if (form == FORM_GOTO)
        *next++ = "--goto";
    else if (form == FORM_LINE)
        *next++ = arena_printf(arena, "+%u", line).ptr;
    else if (form != FORM_SUFFIX)
        *next++ = arena_printf(arena, "+%u%c%u", line, form == FORM_COMMA ? ',' : ':', column).ptr;
    *next = form == FORM_GOTO || form == FORM_SUFFIX
                ? arena_printf(arena, "%.*s:%u:%u", STR_ARG(path), line, column).ptr
                : arena_str(arena, path).ptr;
    return arguments;
}
