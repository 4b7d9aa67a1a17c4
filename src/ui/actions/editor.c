#include "ui/actions/editor.h"

#include "base/memory.h"
#include "base/path.h"
#include "config/ini.h"
#include "ui/state/freshness.h"

enum { ARGUMENTS_MAX = 8, EDITOR_TAB_WIDTH = 8, SHELL_NOT_FOUND = 127 };

typedef enum {
    SYNTAX_LINE,   /* +LINE PATH */
    SYNTAX_COLON,  /* +LINE:COLUMN PATH */
    SYNTAX_COMMA,  /* +LINE,COLUMN PATH */
    SYNTAX_SUFFIX, /* PATH:LINE:COLUMN */
    SYNTAX_GOTO,   /* --goto PATH:LINE:COLUMN */
    SYNTAX_OPTION, /* --line LINE PATH */
} EditorSyntax;

typedef enum { COUNTS_CHARACTERS, COUNTS_BYTES, COUNTS_SCREEN_COLUMNS } ColumnUnit;

typedef struct {
    const char *programs;
    EditorSyntax syntax;
    ColumnUnit unit;
} EditorRules;

/* The first row serves for any editor that is not listed. */
static const EditorRules editors[] = {
    {"vi vim nvim view gvim", SYNTAX_LINE, COUNTS_CHARACTERS},
    {"emacs emacsclient", SYNTAX_COLON, COUNTS_SCREEN_COLUMNS},
    {"kak", SYNTAX_COLON, COUNTS_BYTES},
    {"micro", SYNTAX_COLON, COUNTS_CHARACTERS},
    {"nano rnano", SYNTAX_COMMA, COUNTS_SCREEN_COLUMNS},
    {"hx helix subl zed", SYNTAX_SUFFIX, COUNTS_CHARACTERS},
    {"code code-insiders codium cursor", SYNTAX_GOTO, COUNTS_CHARACTERS},
    {"idea clion goland phpstorm pycharm rider rubymine rustrover studio webstorm", SYNTAX_OPTION,
     COUNTS_CHARACTERS},
};

/* The program need not be the first word: `env TERM=xterm emacs -nw`. JetBrains' end in `.sh`. */
static const EditorRules *rules_of(Str editor)
{
    for (Str word = ini_take_item(&editor); word.len; word = ini_take_item(&editor)) {
        Str program = path_base(word);
        program = str_take(&program, '.');
        for (size_t i = 0; i < COUNT_OF(editors); i++)
            if (str_list_has(editors[i].programs, program))
                return &editors[i];
    }
    return &editors[0];
}

/* From 1, for the cursor that follows `before` on its line. */
static size_t column_in(ColumnUnit unit, Str before)
{
    if (unit == COUNTS_SCREEN_COLUMNS)
        return 1 + glyph_columns(before, EDITOR_TAB_WIDTH);
    size_t column = 1;
    for (size_t i = 0; i < before.len; i++)
        column += unit == COUNTS_BYTES || (before.ptr[i] & 0xc0) != 0x80;
    return column;
}

/* The arguments, ending in NULL. `editor` is the user's own shell text, as in $EDITOR. `path` is
 * absolute, and reaches the shell only as an argument, never as text to interpret. */
static const char *const *command_for(Arena *arena, Str editor, Str path, const View *view)
{
    const EditorRules *rules = rules_of(editor);
    EditorSyntax syntax = rules->syntax;
    uint32_t line = view->line;
    size_t column =
        column_in(rules->unit, str_slice(document_line(view->document, line), 0, view->column - 1));
    const char **arguments = arena_new(arena, const char *, ARGUMENTS_MAX);
    const char **next = arguments;
    *next++ = "/bin/sh";
    *next++ = "-c";
    *next++ = arena_printf(arena, "%.*s \"$@\"", STR_ARG(editor)).ptr;
    *next++ = "wend";
    if (syntax == SYNTAX_GOTO || syntax == SYNTAX_OPTION)
        *next++ = syntax == SYNTAX_GOTO ? "--goto" : "--line";
    if (syntax == SYNTAX_LINE || syntax == SYNTAX_OPTION)
        *next++ = arena_printf(arena, "%s%u", syntax == SYNTAX_LINE ? "+" : "", line).ptr;
    if (syntax == SYNTAX_COLON || syntax == SYNTAX_COMMA)
        *next++ =
            arena_printf(arena, "+%u%c%zu", line, syntax == SYNTAX_COMMA ? ',' : ':', column).ptr;
    *next = syntax == SYNTAX_GOTO || syntax == SYNTAX_SUFFIX
                ? arena_printf(arena, "%.*s:%u:%zu", STR_ARG(path), line, column).ptr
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

void editor_open(Browser *browser, ActionCall call, int variant)
{
    (void)call, (void)variant;
    const View *view = state_active_view(browser);
    if (!versions_is_home(browser->jobs.versions, view->document->version) ||
        browser->options->revision.len ||
        str_equal(view->document->path, STR(VERSION_MESSAGE_PATH))) {
        state_say(browser, "This is not in the work tree, so it cannot be edited");
        return;
    }
    Arena arena = {0};
    Str editor = chosen_editor(browser->settings);
    Str path = path_join(&arena, browser->jobs.root, view->document->path);
    Error error;
    int status =
        terminal_run(browser->jobs.terminal, command_for(&arena, editor, path, view), &error);
    if (status == SHELL_NOT_FOUND)
        state_warn(browser, "The editor '%.*s' was not found: set $EDITOR", STR_ARG(editor));
    else if (status > 0)
        state_warn(browser, "The editor '%.*s' ended with status %d", STR_ARG(editor), status);
    else if (status < 0)
        state_warn(browser, "The editor '%.*s': %s", STR_ARG(editor), error.message);
    arena_free(&arena);
    freshness_check(browser);
}
