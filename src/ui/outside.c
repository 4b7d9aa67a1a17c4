/* The actions that reach outside wend: the editor, the clipboard, git and the shell. */
#include "ui/actions.h"

#include "base/memory.h"
#include "base/path.h"
#include "base/process.h"
#include "ui/editor.h"
#include "ui/freshness.h"

enum { SHELL_NOT_FOUND = 127, TMUX_PATIENCE_MS = 1000 };

typedef struct {
    Job job;
    Browser *browser;
    Document *document;
    Arena arena;
    Blame blame;
    bool has_failed;
    Error error;
} Blaming;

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

void outside_edit(Browser *browser, Order order, int variant)
{
    (void)order, (void)variant;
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

/* Unless it is set up otherwise, tmux drops a program's OSC 52, but sends its own when asked. */
static void copy_through_tmux(Str text)
{
    const char *arguments[] = {"tmux", "set-buffer", "-w", "--", text.ptr, NULL};
    Buffer output = {0};
    Error ignored;
    process_run(&(Command){.arguments = arguments}, &output, TMUX_PATIENCE_MS, NULL, &ignored);
    vec_free(&output);
}

void outside_copy(Browser *browser, Order order, int variant)
{
    (void)order, (void)variant;
    const View *view = state_active_view(browser);
    Arena arena = {0};
    Str path = path_relative(&arena, browser->options->query.start,
                             path_join(&arena, browser->jobs.root, view->document->path));
    Str text = arena_printf(&arena, "%.*s:%u", STR_ARG(path), view->line);
    /* Pasted into a shell, a control character would act. */
    for (char *byte = (char *)text.ptr; *byte; byte++)
        if ((unsigned char)*byte < ' ' || *byte == KEYCODE_BACKSPACE)
            *byte = '?';
    terminal_copy(browser->jobs.terminal, text);
    if (str_of(getenv("TMUX")).len)
        copy_through_tmux(text);
    state_say(browser, "Copied %s", text.ptr);
    arena_free(&arena);
}

void outside_pick(Browser *browser, Order order, int variant)
{
    (void)order, (void)variant;
    if (!browser->options->pick) {
        state_say(browser, "Picking needs --pick, as in: vim $(wend --pick NAME)");
        return;
    }
    const View *view = state_active_view(browser);
    Arena *arena = &browser->arena;
    Word word = document_any_word_from(view->document, view_offset(view));
    Str name =
        word.offset <= view_offset(view) ? document_word_text(view->document, word) : STR("");
    browser->picked = (Row){
        .path = arena_str(arena, view->document->path),
        .line = view->line,
        .column = view->column - (name.len ? view_offset(view) - word.offset : 0),
        .length = (uint32_t)name.len,
        .name = arena_str(arena, name),
        .text = arena_str(arena, document_line(view->document, view->line)),
        .sure = true,
    };
    browser->is_leaving = true;
}

void outside_suspend(Browser *browser, Order order, int variant)
{
    (void)order, (void)variant;
    terminal_suspend(browser->jobs.terminal);
}

void outside_blame(Browser *browser, Order order, int variant)
{
    (void)order, (void)variant;
    browser->shows_blame = !browser->shows_blame;
    Document *document = state_shown_view(browser)->document;
    if (document && document->blame.len == 0 && !browser->blame)
        document->is_blame_asked = false;
}

static void run_blame(Job *job)
{
    Blaming *blaming = (Blaming *)job;
    const Document *document = blaming->document;
    blaming->has_failed =
        !blame_read(job->jobs->root, document->path, document_text(document), &blaming->arena,
                    &blaming->blame, &job->cancel, &blaming->error);
}

static void finish_blame(Job *job)
{
    Blaming *blaming = (Blaming *)job;
    Document *document = blaming->document;
    if (cancel_requested(&job->cancel)) {
        document->is_blame_asked = false;
    } else if (blaming->has_failed) {
        state_warn(blaming->browser, "%s", blaming->error.message);
    } else {
        arena_free(&document->blame_arena);
        document->blame = blaming->blame;
        document->blame_arena = blaming->arena;
        blaming->arena = (Arena){0};
    }
    blaming->browser->blame = NULL;
    arena_free(&blaming->arena);
    document_release(document);
    free(blaming);
}

void outside_update_blame(Browser *browser)
{
    Document *document = browser->shows_blame ? state_shown_view(browser)->document : NULL;
    if (browser->blame && ((Blaming *)browser->blame)->document != document)
        cancel_request(&browser->blame->cancel);
    if (browser->blame || !document || document->is_blame_asked)
        return;
    Blaming *blaming = memory_new(1, sizeof *blaming);
    blaming->job.run = run_blame;
    blaming->job.finish = finish_blame;
    blaming->browser = browser;
    blaming->document = document_retain(document);
    document->is_blame_asked = true;
    browser->blame = &blaming->job;
    jobs_start(&browser->jobs, &blaming->job);
}
