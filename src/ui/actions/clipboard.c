#include "ui/actions/clipboard.h"

#include "base/file_io.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/process.h"
#include "ui/actions/motion.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { TMUX_PATIENCE_MS = 1000, COPIED_KILOBYTES_MAX = 64 };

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

/* Pasted into a shell, a control character would act. Those among `kept` stay. */
static void add_harmless(Buffer *out, Str text, const char *kept)
{
    for (size_t i = 0; i < text.len; i++) {
        bool acts = (unsigned char)text.ptr[i] < ' ' || text.ptr[i] == KEYCODE_BACKSPACE;
        vec_push(out, acts && !str_is_one_of(text.ptr[i], kept) ? '?' : text.ptr[i]);
    }
}

static void add_place(const Browser *browser, Str path, uint32_t line, Buffer *out)
{
    Arena arena = {0};
    add_harmless(out,
                 path_relative(&arena, browser->options->query.start,
                               path_join(&arena, browser->jobs.root, path)),
                 "");
    buffer_printf(out, ":%u", line);
    arena_free(&arena);
}

/* False, and says so, if a terminal is unlikely to take that much. */
static bool send(Browser *browser, Str text)
{
    if (text.len > (size_t)COPIED_KILOBYTES_MAX * 1024) {
        state_warn(browser, "At most %d kB can be copied; :w FILE saves a List of any size",
                   COPIED_KILOBYTES_MAX);
        return false;
    }
    terminal_copy(browser->jobs.terminal, text);
    if (str_of(getenv("TMUX")).len)
        copy_through_tmux(&browser->jobs, text);
    return true;
}

void clipboard_select(Browser *browser, ActionCall call, int variant)
{
    (void)call, (void)variant;
    bool was_selecting = browser->selection.document != NULL;
    state_drop_selection(browser);
    motion_leave_list(browser);
    browser->focus = PANE_SOURCE;
    if (!was_selecting)
        browser->selection =
            (LineSelection){document_retain(browser->source.document), browser->source.line};
}

static void copy_selection(Browser *browser)
{
    const View *view = &browser->source;
    uint32_t anchor = browser->selection.anchor;
    uint32_t first = anchor < view->line ? anchor : view->line;
    uint32_t line = first;
    Buffer text = {0};
    for (; state_is_selected(browser, view, line); line++) {
        add_harmless(&text, document_line(view->document, line), "\t");
        buffer_add(&text, STR("\n"));
    }
    if (send(browser, buffer_str(&text)))
        state_say(browser, "Copied %u line%s", line - first, line - first == 1 ? "" : "s");
    state_drop_selection(browser);
    vec_free(&text);
}

void clipboard_copy(Browser *browser, ActionCall call, int variant)
{
    (void)call, (void)variant;
    if (browser->selection.document) {
        copy_selection(browser);
        return;
    }
    const View *view = state_active_view(browser);
    Buffer text = {0};
    add_place(browser, view->document->path, view->line, &text);
    if (send(browser, buffer_str(&text)))
        state_say(browser, "Copied %s", buffer_str(&text).ptr);
    vec_free(&text);
}

/* `PATH:LINE:COL: text` for each row that shows and is not struck off. A tree's indent and names
 * stand after the place, so that `wend -` and editors read it. Returns how many rows there are. */
static size_t write_list(Browser *browser, Buffer *out)
{
    const List *list = browser->list;
    size_t rows = 0;
    for (size_t i = 0; list && i < list->lines.len; i++) {
        const ListLine *line = &list->lines.items[i];
        const Item *item = line->item;
        if (line->kind != LINE_ROW || results_item_is_missing(item) || list_is_struck(list, line))
            continue;
        rows++;
        add_place(browser, item->place.path, item->place.line, out);
        buffer_printf(out, ":%u: %*s%s", item->place.column ? item->place.column : 1,
                      2 * line->depth, "", item->sure ? "" : "? ");
        if (item->branch && item->branch->name.len) {
            add_harmless(out, item->branch->name, "");
            buffer_add(out, STR("  "));
        }
        add_harmless(out, item->text, "\t");
        buffer_add(out, STR("\n"));
    }
    if (rows == 0)
        state_say(browser, "The List shows no rows");
    return rows;
}

static const char *shortfall(const List *list)
{
    return list_is_busy(list) ? "; more are still to come" : "";
}

void clipboard_copy_list(Browser *browser, ActionCall call, int variant)
{
    (void)call, (void)variant;
    Buffer text = {0};
    size_t rows = write_list(browser, &text);
    if (rows && send(browser, buffer_str(&text)))
        state_say(browser, "Copied %zu row%s%s", rows, rows == 1 ? "" : "s",
                  shortfall(browser->list));
    vec_free(&text);
}

static void save_list(Browser *browser, Str typed, int open_flags)
{
    if (typed.len == 0) {
        state_say(browser, "Type :w FILE to save the List");
        return;
    }
    Buffer text = {0};
    size_t rows = write_list(browser, &text);
    const char *path = state_typed_path(browser, typed).ptr;
    int file =
        rows ? open(path, O_WRONLY | O_CREAT | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW | open_flags,
                    0666)
             : -1;
    bool is_saved = file >= 0 && file_io_write(file, buffer_str(&text), 0);
    Error error = {0};
    if (!is_saved && errno == EEXIST)
        error_set(&error, "%.*s exists; :w! writes over it", STR_ARG(typed));
    else if (!is_saved)
        error_errno(&error, "Cannot write %.*s", STR_ARG(typed));
    if (file >= 0)
        close(file);
    if (is_saved)
        state_say(browser, "Saved %zu row%s in %.*s%s", rows, rows == 1 ? "" : "s", STR_ARG(typed),
                  shortfall(browser->list));
    else if (rows)
        state_warn(browser, "%s", error.message);
    vec_free(&text);
}

void clipboard_save_list(Browser *browser, Str path)
{
    save_list(browser, path, O_EXCL);
}

void clipboard_save_list_over(Browser *browser, Str path)
{
    save_list(browser, path, O_TRUNC);
}
