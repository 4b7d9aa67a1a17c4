#include "ui/state/freshness.h"

#include "base/memory.h"
#include "query/traces/notation.h"
#include "ui/state/navigate.h"

enum {
    VIEWS = 3,
    PAUSE_MS = 2000,     /* after which the user may have changed files elsewhere */
    REST_FACTOR = 20,    /* times a check's length, before a pause starts the next */
    REST_MS_MAX = 30000, /* a check that indexed many files says little about the next */
};

/* A job for the indexer about some paths, or about one name. */
typedef struct {
    BackgroundJob job;
    BackgroundJob **slot; /* points to it while it is the newest of its kind */
    Arena arena;
    Strs words;
} IndexJob;

static View *view_at(Browser *browser, size_t index)
{
    View *views[VIEWS] = {&browser->source, &browser->definition, state_shown_view(browser)};
    return views[index];
}

static void reread(Browser *browser, View *view)
{
    if (!view->document || view->document->code)
        return;
    Error error;
    TextDocument *document =
        document_cache_open(&browser->cache, view->document->path, view->document->version, &error);
    if (!document && view->document->is_loading) {
        state_warn(browser, "%s", error.message);
        view_close(view);
    } else if (!document && view == &browser->source)
        state_warn(browser, "This is the file as it was: %s", error.message);
    if (!document || document == view->document)
        return;
    browser->cache.saw_change |= document->stamp != view->document->stamp;
    bool was_loading = view->document->is_loading;
    uint32_t screen_row = view_row(view) - view->top;
    view_open(view, document, place_find(view_place(view), document), view->tab_width);
    view->top = was_loading ? 0 : view_row(view) > screen_row ? view_row(view) - screen_row : 1;
}

static void reread_all(Browser *browser)
{
    for (size_t i = 0; i < VIEWS; i++)
        reread(browser, view_at(browser, i));
}

void freshness_take_progress(Browser *browser)
{
    if (browser->cache.has_loaded) {
        browser->cache.has_loaded = false;
        reread_all(browser);
    }
    browser->progress = indexer_progress(browser->jobs.indexer);
    state_add_notice(browser, str_of(browser->progress.notice.message));
}

/* One that is running may have passed a file before it changed, so a due one follows it. */
static void update_tree_checks(Browser *browser)
{
    TreeChecks *checks = &browser->tree_checks;
    int64_t now_ms = clock_steady_ms();
    checks->is_due &= !browser->jobs.trusts_index;
    if (browser->progress.busy)
        return;
    if (checks->started_ms) {
        int64_t rest_ms = REST_FACTOR * (now_ms - checks->started_ms);
        checks->rested_ms = now_ms + (rest_ms < REST_MS_MAX ? rest_ms : REST_MS_MAX);
        checks->started_ms = 0;
    }
    if (!checks->is_due)
        return;
    *checks = (TreeChecks){.started_ms = now_ms};
    indexer_update_in_background(browser->jobs.indexer);
    freshness_take_progress(browser);
}

void freshness_check(Browser *browser)
{
    reread_all(browser);
    browser->tree_checks.is_due = true;
    update_tree_checks(browser);
}

void freshness_note_key(Browser *browser, int64_t pause_ms)
{
    TreeChecks *checks = &browser->tree_checks;
    reread_all(browser);
    checks->is_owed |= pause_ms >= PAUSE_MS;
    checks->is_due |=
        checks->is_owed && !checks->started_ms && clock_steady_ms() >= checks->rested_ms;
}

static void finish_index_job(BackgroundJob *job)
{
    IndexJob *index_job = (IndexJob *)job;
    if (*index_job->slot == job)
        *index_job->slot = NULL;
    vec_free(&index_job->words);
    arena_free(&index_job->arena);
    free(index_job);
}

/* A failure is left for the update that is running or will run, which reports it. */
static void run_check(BackgroundJob *job)
{
    const Strs *paths = &((IndexJob *)job)->words;
    Error ignored;
    indexer_check_files(job->jobs->indexer, paths->items, paths->len, &job->cancel, &ignored);
}

static void run_hurry(BackgroundJob *job)
{
    Error ignored;
    indexer_hurry_name(job->jobs->indexer, ((IndexJob *)job)->words.items[0], HURRY_ALL,
                       &job->cancel, &ignored);
}

static void start_index_job(Browser *browser, BackgroundJob **slot, void (*run)(BackgroundJob *),
                            const Str *words, size_t count)
{
    IndexJob *index_job = memory_new(1, sizeof *index_job);
    index_job->job.run = run;
    index_job->job.finish = finish_index_job;
    index_job->slot = slot;
    for (size_t i = 0; i < count; i++)
        vec_push(&index_job->words, arena_str(&index_job->arena, words[i]));
    if (*slot)
        cancel_request(&(*slot)->cancel);
    *slot = &index_job->job;
    jobs_start(&browser->jobs, &index_job->job);
}

void freshness_hurry(Browser *browser, Str name)
{
    uint64_t hash = str_hash(name, 0);
    if (browser->progress.complete || browser->jobs.trusts_index || name.len == 0 ||
        hash == browser->hurried_name)
        return;
    browser->hurried_name = hash;
    start_index_job(browser, &browser->hurry, run_hurry, &name, 1);
}

static bool is_on_disk(const Browser *browser, const TextDocument *document)
{
    return !versions_commit(browser->jobs.versions, document->version)->digits[0] &&
           !str_equal(document->path, STR(VERSION_MESSAGE_PATH));
}

static void check_new_documents(Browser *browser)
{
    Str paths[VIEWS];
    size_t count = 0;
    for (size_t i = 0; i < VIEWS; i++) {
        TextDocument *document = view_at(browser, i)->document;
        if (document && !document->is_checked && is_on_disk(browser, document)) {
            document->is_checked = true;
            paths[count++] = document->path;
        }
    }
    if (count)
        start_index_job(browser, &browser->check, run_check, paths, count);
}

Results *freshness_ask(Browser *browser, ResultsRequest request)
{
    request.on_screen = (Strs){0};
    for (size_t i = 0; i < VIEWS; i++)
        if (view_at(browser, i)->document && is_on_disk(browser, view_at(browser, i)->document))
            vec_push(&request.on_screen, view_at(browser, i)->document->path);
    Results *results = results_ask(&browser->jobs, &request);
    vec_free(&request.on_screen);
    TreeChecks *checks = &browser->tree_checks;
    checks->is_due |= checks->is_owed || (!request.question.follows && !checks->started_ms);
    return results;
}

/* What stood at a position that is gone may have moved to another file. */
static void aim_at_name(Browser *browser, const Heading *heading, Arena *arena,
                        ResultsRequest *request)
{
    Question *question = &request->question;
    state_say(browser, "Its line in %.*s is gone, so the List now looks for %.*s by name",
              STR_ARG(request->origin.path), STR_ARG(heading->subject));
    if (question->follows)
        question->query.kind = heading->is_grouped ? QUERY_REFERENCES : QUERY_DEFINITIONS;
    question->follows = false;
    question->query.target = notation_read_symbol(arena, heading->subject);
    request->origin = (Place){0};
}

static void renew_list(Browser *browser)
{
    List *list = browser->list;
    const Results *results = list->results;
    if (list->renewal || !results->is_done)
        return;
    bool is_due =
        list->is_stopped ? list->was_set_aside : results_is_outdated(results, &browser->progress);
    list->was_set_aside = false;
    if (!is_due)
        return;
    ResultsRequest request = {results->question, results->origin, .limit = RESULTS_ITEMS_MAX};
    Target *target = &request.question.query.target;
    TextDocument *document =
        results->origin.line
            ? document_cache_open(&browser->cache, target->path, results->question.version, NULL)
            : NULL;
    if (document && document->is_loading)
        return;
    Arena arena = {0};
    bool is_gone = results->origin.line && !(document && place_is_in(results->origin, document));
    if (is_gone && results->heading.subject.len) {
        aim_at_name(browser, &results->heading, &arena, &request);
    } else if (document) {
        request.origin = place_find(results->origin, document);
        target->line = request.origin.line;
        target->column = request.origin.column;
    }
    list_renew(list, results_ask(&browser->jobs, &request));
    arena_free(&arena);
}

static void hurry_cursor(Browser *browser)
{
    const View *view = state_shown_view(browser);
    const Insight *insight =
        view->document ? inspector_insight(&browser->inspector, view, 1) : NULL;
    if (insight && (insight->meaning_count == 0 || insight->meanings->definitions == 0))
        freshness_hurry(browser,
                        document_word_text(view->document,
                                           document_word_from(view->document, view_offset(view))));
}

void freshness_update(Browser *browser)
{
    update_tree_checks(browser);
    if (browser->cache.saw_change) {
        /* One changed file suggests others, as after a branch switch. */
        freshness_check(browser);
        browser->cache.saw_change = false;
        inspector_forget(&browser->inspector);
    }
    if (!browser->check && !browser->jobs.trusts_index)
        check_new_documents(browser);
    if (browser->list)
        renew_list(browser);
    if (!browser->hurry && !browser->picker.kind)
        hurry_cursor(browser);
}
