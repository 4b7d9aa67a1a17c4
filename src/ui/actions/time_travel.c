#include "ui/actions/time_travel.h"

#include "base/memory.h"
#include "ui/actions/ask.h"
#include "ui/state/freshness.h"
#include "ui/state/navigate.h"

/* Builds the index of a revision. */
typedef struct {
    BackgroundJob job;
    Browser *browser;
    const Version *version;
    Error error;
} RevisionJob;

static List *list_of(Browser *browser, ResultsRequest request)
{
    return list_new(&browser->jobs, freshness_ask(browser, request));
}

void time_travel_show_changes(Browser *browser, Str revisions)
{
    ResultsRequest request = ask_request(browser, QUERY_CHANGED);
    request.question.version = NULL;
    request.question.query.target = (Target){TARGET_PATTERN, .text = revisions};
    navigate_show_list(browser, list_of(browser, request));
}

void time_travel_show_commit(Browser *browser, const Version *version)
{
    Arena arena = {0};
    time_travel_show_changes(browser, arena_printf(&arena, "%s^!", version->revision.digits));
    arena_free(&arena);
}

/* The commit of the cursor's line. NULL if the key must wait for blame, or after saying that there
 * is none. */
static const BlameCommit *blamed_commit(Browser *browser, ActionCall call, const View *view)
{
    const Blame *blame = &view->document->blame;
    const BlameCommit *commit = view->line <= blame->len ? blame->lines[view->line - 1] : NULL;
    if (blame->len == 0 && (browser->blame || !view->document->is_blame_asked))
        browser->deferred = call;
    else if (!commit)
        state_say(browser, "This line is not committed");
    return commit;
}

static bool is_blamed(Browser *browser, const View *view)
{
    return browser->shows_blame && view == state_shown_view(browser) && view->ghost == 0;
}

void time_travel_log(Browser *browser, ActionCall call, int variant)
{
    (void)variant;
    const View *view = state_active_view(browser);
    if (is_blamed(browser, view)) {
        const BlameCommit *commit = blamed_commit(browser, call, view);
        if (commit)
            time_travel_show_commit(browser, &(Version){.revision = object_id_of(commit->id)});
        return;
    }
    ResultsRequest request = ask_request(browser, QUERY_LOG);
    request.question.query.target =
        (Target){TARGET_PLACE, .path = view->document->path, .line = view->line};
    request.origin = place_in(view->document, view->line, 0);
    navigate_show_list(browser, list_of(browser, request));
}

void time_travel_before(Browser *browser, ActionCall call, int variant)
{
    (void)variant;
    const View *view = state_active_view(browser);
    ResultsRequest request = ask_request(browser, QUERY_PLACE);
    Question *question = &request.question;
    question->aside = ASIDE_LINE_BEFORE;
    question->query.target =
        (Target){TARGET_PLACE, .path = view->document->path, .line = view->line};
    question->earlier_line = view_place(view).other_line;
    Against against = question->version ? question->version->against : AGAINST_NOTHING;
    if (is_blamed(browser, view)) {
        const BlameCommit *commit = blamed_commit(browser, call, view);
        if (!commit)
            return;
        question->version =
            versions_keep(browser->jobs.versions,
                          &(Version){object_id_of(commit->id), .against = AGAINST_PARENT});
        question->query.target.path = commit->path;
        question->query.target.line = view->document->blame.numbers[view->line - 1];
    } else if (against != AGAINST_BASE && against != AGAINST_PARENT) {
        state_say(browser, against == AGAINST_PATCH ? "A patch has no earlier revision"
                                                    : "Show blame or a change first");
        return;
    }
    navigate_drop_followed(browser);
    browser->followed = list_of(browser, request);
}

void time_travel_present(Browser *browser, ActionCall call, int variant)
{
    (void)call, (void)variant;
    Place place = view_place(state_active_view(browser));
    place.version = NULL;
    place.other_line = 0;
    navigate_go(browser, place);
}

/* The index of the next line of the List that is a definition in another file than `path`. */
static size_t find_other_file(const List *list, Str path, int direction)
{
    for (size_t i = list->selected; i < list->lines.len; i += (size_t)direction) {
        const ListLine *line = &list->lines.items[i];
        if (line->kind == LINE_ROW && line->item->change &&
            !str_equal(line->item->place.path, path))
            return i;
    }
    return SIZE_MAX;
}

/* The selection follows the hunk, to the last definition that begins to differ above it. */
static void select_at_cursor(Browser *browser)
{
    List *list = browser->list;
    const View *view = &browser->source;
    size_t best = SIZE_MAX;
    for (size_t i = 0; list && i < list->lines.len; i++) {
        const Item *item = list->lines.items[i].item;
        if (list->lines.items[i].kind == LINE_ROW && item->change &&
            str_equal(item->place.path, view->document->path) &&
            (best == SIZE_MAX || item->place.line <= view->line + 1))
            best = i;
    }
    if (best != SIZE_MAX)
        list_select(list, (int64_t)best, 1);
}

static bool go_to_hunk(Browser *browser, uint32_t from_row, int direction)
{
    View *view = &browser->source;
    uint32_t row = changed_lines_next_hunk(&view->document->changes, from_row, direction);
    if (row == 0)
        return false;
    view_go_to_row(view, row);
    view->top = 0;
    select_at_cursor(browser);
    return true;
}

static void step_to_hunk(Browser *browser, int direction)
{
    View *view = &browser->source;
    if (view->document && go_to_hunk(browser, view_row(view), direction))
        return;
    List *list = browser->list;
    size_t next = find_other_file(list, view->document ? view->document->path : STR(""), direction);
    if (next == SIZE_MAX) {
        state_say(browser, direction > 0 ? "This is the last hunk" : "This is the first hunk");
        return;
    }
    list_select(list, (int64_t)next, 1);
    Error error;
    if (navigate_open(browser, view, list->lines.items[next].item->place, &error))
        browser->hunk_sought = direction;
    else
        state_warn(browser, "%s", error.message);
}

void time_travel_rows(Browser *browser, ActionCall call, int variant)
{
    const List *list = browser->list;
    const ListLine *line = list ? list_selection(list) : NULL;
    if (!line || list->results->question.query.kind != QUERY_CHANGED || line->depth > 0) {
        navigate_rows(browser, call, variant);
        return;
    }
    const View *shown = state_shown_view(browser);
    if (shown->document && shown->document->is_loading) {
        browser->deferred = call;
        return;
    }
    if (browser->focus != PANE_SOURCE) {
        navigate_depart(browser);
        view_copy(&browser->source, shown);
        browser->is_zoomed = false;
        browser->focus = PANE_SOURCE;
    }
    for (int64_t i = 0; i < state_times(call) && !browser->hunk_sought; i++)
        step_to_hunk(browser, variant);
}

static void run_revision_job(BackgroundJob *job)
{
    RevisionJob *build = (RevisionJob *)job;
    snapshot_release(
        versions_snapshot(job->jobs->versions, build->version, &job->cancel, &build->error));
}

static void finish_revision_job(BackgroundJob *job)
{
    RevisionJob *build = (RevisionJob *)job;
    Browser *browser = build->browser;
    if (!cancel_requested(&job->cancel) &&
        !versions_is_indexed(job->jobs->versions, build->version)) {
        state_warn(browser, "%s", build->error.message);
        browser->unindexable = build->version;
    }
    browser->revision_job = NULL;
    free(build);
}

/* Running down a log previews many revisions, and indexes none. */
static void index_shown_revision(Browser *browser)
{
    const View *view = state_shown_view(browser);
    bool is_passing =
        view == &browser->preview && browser->list->results->question.query.kind == QUERY_LOG;
    const Version *version = view->document && !is_passing ? view->document->version : NULL;
    RevisionJob *running = (RevisionJob *)browser->revision_job;
    if (!version || version == browser->unindexable ||
        versions_is_indexed(browser->jobs.versions, version))
        return;
    if (running) {
        if (strcmp(running->version->revision.digits, version->revision.digits) != 0)
            cancel_request(&running->job.cancel);
        return;
    }
    RevisionJob *build = memory_new(1, sizeof *build);
    build->job.run = run_revision_job;
    build->job.finish = finish_revision_job;
    build->browser = browser;
    build->version = version;
    browser->revision_job = &build->job;
    jobs_start(&browser->jobs, &build->job);
}

void time_travel_update(Browser *browser)
{
    const TextDocument *document = browser->source.document;
    int direction = browser->hunk_sought;
    if (direction && !(document && document->is_loading)) {
        browser->hunk_sought = 0;
        if (document)
            go_to_hunk(browser, direction > 0 ? 0 : UINT32_MAX, direction);
    }
    index_shown_revision(browser);
}
