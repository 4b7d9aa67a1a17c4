#include "ui/browser.h"

#include "base/memory.h"
#include "ui/actions.h"
#include "ui/draw.h"
#include "ui/freshness.h"
#include "ui/input.h"
#include "ui/layout.h"
#include "ui/navigate.h"

enum {
    STREAM_MS = 50, /* between paints while rows arrive */
    BATCH_MS = 100, /* between paints while keys never stop coming */
};

static void wake(void *terminal, const IndexProgress *progress)
{
    (void)progress;
    terminal_wake(terminal);
}

/* Brings the views and the layout in step with what a key or a job has changed. */
static void arrange(Browser *browser)
{
    navigate_follow_selection(browser);
    layout_update(browser);
}

static void send_scout(Browser *browser)
{
    Action deferred = browser->deferred.action;
    View *shown = state_shown_view(browser);
    View *active = state_active_view(browser);
    if (browser->picker.kind || browser->page.document || !shown->document ||
        !shown->document->has_spans)
        return;
    bool can_run_errand = active->document && active->document->has_spans;
    bool explains = can_run_errand && deferred == ACTION_EXPLAIN;
    Wishes wishes = {
        .cursor = explains ? active : shown,
        .meanings = explains ? EXPLAINED_MEANINGS : 1,
        .errand = active,
        .wants_stops = can_run_errand && (deferred == ACTION_NEXT_DEFINITION ||
                                          deferred == ACTION_PREVIOUS_DEFINITION),
        .wants_namesakes = can_run_errand && (deferred == ACTION_NEXT_OCCURRENCE ||
                                              deferred == ACTION_PREVIOUS_OCCURRENCE),
        .in_sight = {shown, active == &browser->definition ? active : NULL},
    };
    scout_update(&browser->scout, &wishes, &browser->progress);
}

/* Takes in what the jobs have found, and only then starts the work that the screen calls for. In
 * the other order, work that the last arrival calls for would wait for the next key. */
static void settle(Browser *browser)
{
    jobs_collect(&browser->jobs);
    freshness_take_progress(browser);
    choose_update(browser);
    ask_update(browser);
    arrange(browser);
    if (browser->deferred.action)
        actions_run(browser, browser->deferred);
    navigate_follow_insight(browser);
    freshness_update(browser);
    arrange(browser);
    send_scout(browser);
    outside_update_blame(browser);
}

static bool awaits_result(const Browser *browser)
{
    bool shows_rows = browser->list && (browser->focus == PANE_LIST || browser->is_led);
    return browser->followed || browser->deferred.action || browser->picker.waiting_key ||
           (shows_rows && list_awaits_rows(browser->list));
}

/* Keys that were typed ahead are meant for the place that the last key leads to. They stay queued
 * while it is being found, though never for long. */
static bool holds_keys(const Browser *browser)
{
    return awaits_result(browser) && clock_steady_ms() < browser->keys_held_until_ms;
}

static void renew_patience(Browser *browser)
{
    browser->keys_held_until_ms = clock_steady_ms() + browser->settings->type_ahead_ms;
}

static Event wait_for_event(const Browser *browser)
{
    bool is_holding = holds_keys(browser);
    bool is_streaming = (browser->list && list_is_busy(browser->list)) ||
                        picker_is_busy(&browser->picker) || browser->scout.survey;
    return terminal_wait(browser->jobs.terminal,
                         is_holding || is_streaming ? STREAM_MS : TERMINAL_FOREVER, !is_holding);
}

static void handle(Browser *browser, Event event)
{
    /* Once patience has run out, the keys in the queue do not each wait again. */
    bool was_overdue = awaits_result(browser);
    input_handle(browser, event);
    if (!picker_asks(browser->picker.kind))
        choose_update(browser);
    arrange(browser);
    if (!was_overdue)
        renew_patience(browser);
}

static void run(Browser *browser)
{
    Terminal *terminal = browser->jobs.terminal;
    while (!browser->is_leaving) {
        settle(browser);
        draw_screen(browser);
        terminal_show(terminal, &browser->canvas);
        Event event = wait_for_event(browser);
        int64_t paint_due_ms = clock_steady_ms() + BATCH_MS;
        for (; event.kind != EVENT_NONE; event = terminal_wait(terminal, 0, true)) {
            if (event.kind == EVENT_END)
                return;
            handle(browser, event);
            if (browser->is_leaving || holds_keys(browser) || clock_steady_ms() >= paint_due_ms)
                break;
        }
    }
}

static void start(Browser *browser, const Error *terminal_notice)
{
    const BrowserOptions *options = browser->options;
    Jobs *jobs = &browser->jobs;
    jobs_limit_heaps();
    Snapshot *snapshot = indexer_snapshot(options->indexer);
    jobs->root = arena_str(&browser->arena, snapshot_root(snapshot));
    snapshot_release(snapshot);
    jobs->indexer = options->indexer;
    jobs->settings = browser->settings;
    jobs->trusts_index = options->no_update && indexer_has_index(options->indexer);
    browser->shelf.jobs = browser->scout.jobs = jobs;
    browser->is_side_by_side = browser->settings->side_by_side;

    Strs problems = {0};
    vec_each (const Str, problem, &browser->settings->problems)
        vec_push(&problems, *problem);
    theme_load(&browser->theme, options->theme.len ? options->theme : browser->settings->theme,
               terminal_colours(jobs->terminal), &browser->arena, &problems);
    vec_push(&problems, str_of(terminal_notice->message));
    vec_each (const Str, problem, &problems)
        state_add_notice(browser, *problem);
    vec_free(&problems);
    journal_init(&browser->journal, jobs->root);
    navigate_sync_journal(browser);

    indexer_listen(options->indexer, wake, jobs->terminal);
    freshness_check(browser);
    browser->last_key_ms = clock_steady_ms();
    layout_update(browser);
    ask_first(browser);
    renew_patience(browser);
}

static void stop(Browser *browser)
{
    indexer_listen(browser->jobs.indexer, NULL, NULL);
    navigate_record(browser, &browser->source, STR(""));
    navigate_sync_journal(browser);
    picker_close(&browser->picker);
    prompt_close(browser);
    list_release(browser->list);
    list_release(browser->followed);
    history_free(&browser->history);
    jobs_stop(&browser->jobs);
    terminal_close(browser->jobs.terminal);

    search_set(browser, STR(""));
    View *views[] = {&browser->source, &browser->preview, &browser->definition, &browser->page};
    for (size_t i = 0; i < COUNT_OF(views); i++)
        view_close(views[i]);
    scout_free(&browser->scout);
    shelf_free(&browser->shelf);
    journal_free(&browser->journal);
    canvas_free(&browser->canvas);
    vec_free(&browser->definition_caption);
    vec_free(&browser->enclosing);
    vec_free(&browser->pasted);
    vec_free(&browser->notices);
    arena_free(&browser->arena);
}

bool browser_run(const BrowserOptions *options, Arena *arena, Row *picked, Error *error)
{
    Browser browser = {.options = options, .settings = options->settings};
    Error notice = {0};
    *picked = (Row){0};
    browser.jobs.terminal = terminal_open(options->settings->mouse, &notice, error);
    if (!browser.jobs.terminal)
        return false;
    start(&browser, &notice);
    run(&browser);
    *picked = browser.picked;
    picked->path = arena_str(arena, picked->path);
    picked->name = arena_str(arena, picked->name);
    picked->text = arena_str(arena, picked->text);
    stop(&browser);
    return browser.is_leaving || error_set(error, "ended by a signal, or the terminal has gone");
}
