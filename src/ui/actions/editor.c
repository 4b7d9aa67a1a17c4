#include "ui/actions/editor.h"

#include "base/memory.h"
#include "base/path.h"
#include "config/ini.h"
#include "ui/state/freshness.h"

enum { ARGUMENTS_MAX = 8, SHELL_NOT_FOUND = 127 };

typedef enum {
    FORM_LINE,   /* +LINE PATH */
    FORM_COLON,  /* +LINE:COLUMN PATH */
    FORM_COMMA,  /* +LINE,COLUMN PATH */
    FORM_SUFFIX, /* PATH:LINE:COLUMN */
    FORM_GOTO,   /* --goto PATH:LINE:COLUMN */
} EditorSyntax;

static const struct {
    const char *programs;
    EditorSyntax form;
} editors[] = {
    {"vi vim nvim view gvim", FORM_LINE},
    {"emacs emacsclient kak micro", FORM_COLON},
    {"nano rnano", FORM_COMMA},
    {"hx helix subl zed", FORM_SUFFIX},
    {"code code-insiders codium cursor", FORM_GOTO},
};

/* The program need not be the first word: `env TERM=xterm emacs -nw`. */
static EditorSyntax form_of(Str editor)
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
    EditorSyntax form = form_of(editor);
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

static Str chosen_editor(const Settings *settings)
{
    Str choices[] = {settings->editor, str_of(getenv("VISUAL")), str_of(getenv("EDITOR"))};
    for (size_t i = 0; i < COUNT_OF(choices); i++)
        if (str_trim(choices[i]).len)
            return choices[i];
    return STR("vi");
}

/* In UTF-8. */
static bool continues_character(char byte)
{
    return (byte & 0xc0) == 0x80;
}

static uint32_t character_column(const View *view)
{
    Str before = str_slice(document_line(view->document, view->line), 0, view->column - 1);
    uint32_t column = 1;
    for (size_t i = 0; i < before.len; i++)
        column += !continues_character(before.ptr[i]);
    return column;
}

void editor_open(Browser *browser, ActionCall call, int variant)
{
    (void)call, (void)variant;
    const View *view = state_active_view(browser);
    Arena arena = {0};
    Str editor = chosen_editor(browser->settings);
    Str path = path_join(&arena, browser->jobs.root, view->document->path);
    Error error;
    int status = terminal_run(
        browser->jobs.terminal,
        editor_command(&arena, editor, path, view->line, character_column(view)), &error);
    if (status == SHELL_NOT_FOUND)
        state_warn(browser, "The editor '%.*s' was not found: set $EDITOR", STR_ARG(editor));
    else if (status > 0)
        state_warn(browser, "The editor '%.*s' ended with status %d", STR_ARG(editor), status);
    else if (status < 0)
        state_warn(browser, "The editor '%.*s': %s", STR_ARG(editor), error.message);
    arena_free(&arena);
    freshness_check(browser);
}
