#include "ui/browser.h"

#include "base/heap.h"
#include "base/memory.h"
#include "ui/actions/ask.h"
#include "ui/actions/blame_column.h"
#include "ui/actions/build_choice.h"
#include "ui/actions/dispatch.h"
#include "ui/actions/input.h"
#include "ui/actions/page.h"
#include "ui/actions/picker_keys.h"
#include "ui/actions/prompt.h"
#include "ui/actions/search.h"
#include "ui/actions/time_travel.h"
#include "ui/actions/type_ahead.h"
#include "ui/draw/screen.h"
#include "ui/state/freshness.h"
#include "ui/state/layout.h"
#include "ui/state/navigate.h"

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

static void start_inspection(Browser *browser)
{
    Action deferred = browser->deferred.action;
    View *shown = state_shown_view(browser);
    View *active = state_active_view(browser);
    if (browser->picker.kind || browser->page.document || !shown->document ||
        !shown->document->has_spans ||
        !versions_is_indexed(browser->jobs.versions, shown->document->version))
        return;
    bool can_inspect = active->document && active->document->has_spans;
    bool explains = can_inspect && deferred == ACTION_EXPLAIN;
    InspectorNeeds needs = {
        .cursor = explains ? active : shown,
        .meanings = explains ? EXPLAINED_MEANINGS : 1,
        .waiting = active,
        .wants_stops = can_inspect && (deferred == ACTION_NEXT_DEFINITION ||
                                       deferred == ACTION_PREVIOUS_DEFINITION),
        .wants_namesakes = can_inspect && (deferred == ACTION_NEXT_OCCURRENCE ||
                                           deferred == ACTION_PREVIOUS_OCCURRENCE),
        .in_sight = {shown, active == &browser->definition ? active : NULL},
    };
    inspector_update(&browser->inspector, &needs, &browser->progress);
}

/* Takes in what the jobs have found, and only then starts the work that the screen calls for. In
 * the other order, work that the last arrival calls for would wait for the next key. */
static void settle(Browser *browser)
{
    jobs_collect(&browser->jobs);
    freshness_take_progress(browser);
    picker_keys_update(browser);
    ask_update(browser);
    arrange(browser);
    time_travel_update(browser);
    if (browser->deferred.action)
        dispatch_action(browser, browser->deferred);
    navigate_follow_insight(browser);
    freshness_update(browser);
    arrange(browser);
    start_inspection(browser);
    blame_column_update(browser);
}

static void handle(Browser *browser, Event event)
{
    /* Once patience has run out, the keys in the queue do not each wait again. */
    bool was_overdue = type_ahead_awaits_result(browser);
    input_handle(browser, event);
    if (!picker_asks(browser->picker.kind))
        picker_keys_update(browser);
    arrange(browser);
    if (!was_overdue)
        type_ahead_renew_patience(browser);
}

static int wait_ms(const Browser *browser)
{
    bool is_streaming = (browser->list && list_is_busy(browser->list)) ||
                        picker_is_busy(&browser->picker) || browser->inspector.inspection ||
                        (browser->uses && !browser->uses->is_done);
    return is_streaming || type_ahead_holds_keys(browser) ? STREAM_MS : TERMINAL_FOREVER;
}

static void run(Browser *browser)
{
    while (!browser->is_leaving) {
        settle(browser);
        screen_draw(browser);
        terminal_show(browser->jobs.terminal, &browser->canvas);
        Event event = type_ahead_next_event(browser, wait_ms(browser));
        int64_t paint_due_ms = clock_steady_ms() + BATCH_MS;
        for (; event.kind != EVENT_NONE; event = type_ahead_next_event(browser, 0)) {
            if (event.kind == EVENT_END)
                return;
            handle(browser, event);
            if (browser->is_leaving || clock_steady_ms() >= paint_due_ms)
                break;
        }
    }
}

static void start(Browser *browser, const Error *terminal_notice)
{
    const BrowserOptions *options = browser->options;
    Jobs *jobs = &browser->jobs;
    heap_limit_slack();
    Snapshot *snapshot = indexer_snapshot(options->indexer);
    jobs->root = arena_str(&browser->arena, snapshot_root(snapshot));
    snapshot_release(snapshot);
    jobs->indexer = options->indexer;
    jobs->versions = versions_new(options->indexer);
    jobs->settings = browser->settings;
    jobs->trusts_index = options->no_update && indexer_has_index(options->indexer);
    browser->cache.jobs = browser->inspector.jobs = jobs;
    browser->is_side_by_side = browser->settings->side_by_side;
    browser->build = browser->settings->build;
    browser->wraps = browser->settings->wrap;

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
    type_ahead_renew_patience(browser);
}

/* False if a job is still running, and so the browser has not been freed. */
static bool stop(Browser *browser)
{
    indexer_listen(browser->jobs.indexer, NULL, NULL);
    navigate_record(browser, &browser->source, STR(""));
    navigate_sync_journal(browser);
    picker_close(&browser->picker);
    prompt_close(browser);
    list_release(browser->list);
    list_release(browser->followed);
    results_free(browser->uses);
    state_drop_selection(browser);
    history_free(&browser->history);
    if (!jobs_stop(&browser->jobs)) {
        terminal_abandon(browser->jobs.terminal);
        return false;
    }
    terminal_close(browser->jobs.terminal);

    search_set(browser, STR(""));
    View *views[] = {&browser->source, &browser->preview, &browser->definition, &browser->page,
                     &browser->route_start};
    for (size_t i = 0; i < COUNT_OF(views); i++)
        view_close(views[i]);
    expansion_job_drop(&browser->expansion);
    inspector_free(&browser->inspector);
    document_cache_free(&browser->cache);
    versions_free(browser->jobs.versions);
    journal_free(&browser->journal);
    canvas_free(&browser->canvas);
    vec_free(&browser->definition_caption);
    vec_free(&browser->enclosing);
    vec_free(&browser->condition);
    build_choice_free(browser);
    vec_free(&browser->pasted);
    vec_free(&browser->notices);
    vec_free(&browser->typed_ahead);
    arena_free(&browser->arena);
    free(browser);
    return true;
}

bool browser_run(const BrowserOptions *options, Arena *arena, BrowserOutcome *outcome, Error *error)
{
    Error notice = {0};
    *outcome = (BrowserOutcome){0};
    Terminal *terminal = terminal_open(options->settings->mouse, &notice, error);
    if (!terminal)
        return false;
    Browser *browser = memory_new(1, sizeof *browser);
    browser->options = options;
    browser->settings = options->settings;
    browser->jobs.terminal = terminal;
    start(browser, &notice);
    run(browser);
    Row *picked = &outcome->picked;
    *picked = browser->picked;
    picked->path = arena_str(arena, picked->path);
    picked->revision = arena_str(arena, picked->revision);
    picked->name = arena_str(arena, picked->name);
    picked->text = arena_str(arena, picked->text);
    bool was_asked_to_leave = browser->is_leaving;
    outcome->has_running_jobs = !stop(browser);
    return was_asked_to_leave || error_set(error, "ended by a signal, or the terminal has gone");
}
