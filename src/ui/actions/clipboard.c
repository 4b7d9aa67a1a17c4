#include "ui/actions/clipboard.h"

#include "base/path.h"
#include "base/process.h"

enum { TMUX_PATIENCE_MS = 1000 };

/* Unless it is set up otherwise, tmux drops a program's OSC 52, but sends its own when asked. */
static void copy_through_tmux(Str text)
{
    const char *arguments[] = {"tmux", "set-buffer", "-w", "--", text.ptr, NULL};
    Buffer output = {0};
    Error ignored;
    process_run(&(Command){.arguments = arguments}, &output, TMUX_PATIENCE_MS, NULL, &ignored);
    vec_free(&output);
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
        copy_through_tmux(text);
    state_say(browser, "Copied %s", text.ptr);
    arena_free(&arena);
}
