#include "ui/actions/clipboard.h"

#include "base/memory.h"
#include "base/path.h"
#include "base/process.h"

enum { TMUX_PATIENCE_MS = 1000 };

typedef struct {
    BackgroundJob job;
    Buffer text;
} TmuxJob;

static void run_tmux(BackgroundJob *job)
{
    Buffer *text = &((TmuxJob *)job)->text;
    const char *arguments[] = {"tmux", "set-buffer", "-w", "--", buffer_str(text).ptr, NULL};
    Buffer output = {0};
    Error ignored;
    /* It is not cancelled, so that a copy followed by a quit still arrives. */
    process_run(&(Command){.arguments = arguments}, &output, TMUX_PATIENCE_MS, NULL, &ignored);
    vec_free(&output);
}

static void finish_tmux(BackgroundJob *job)
{
    vec_free(&((TmuxJob *)job)->text);
    free(job);
}

/* Unless it is set up otherwise, tmux drops a program's OSC 52, but sends its own when asked. */
static void copy_through_tmux(Jobs *jobs, Str text)
{
    TmuxJob *copy = memory_new(1, sizeof *copy);
    copy->job.run = run_tmux;
    copy->job.finish = finish_tmux;
    buffer_add(&copy->text, text);
    jobs_start(jobs, &copy->job);
}

void clipboard_copy_place(Browser *browser, ActionCall call, int variant)
{
    (void)call, (void)variant;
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
        copy_through_tmux(&browser->jobs, text);
    state_say(browser, "Copied %s", text.ptr);
    arena_free(&arena);
}
