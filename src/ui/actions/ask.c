#include "ui/actions/ask.h"

#include "ui/actions/expansion.h"
#include "ui/actions/picker_keys.h"
#include "ui/actions/time_travel.h"
#include "ui/state/freshness.h"
#include "ui/state/navigate.h"

ResultsRequest ask_request(Browser *browser, QueryKind kind)
{
    const Query *first = &browser->options->query;
    Query query = {.kind = kind, .start = first->start, .mentions = first->mentions};
    const TextDocument *document = state_active_view(browser)->document;
    return (ResultsRequest){.question.query = query,
                            .question.version = document ? document->version : NULL,
                            .limit = RESULTS_ITEMS_MAX};
}

/* `name` heads the List until the answer gives a better subject. */
static List *ask(Browser *browser, ResultsRequest request, Str name)
{
    freshness_hurry(browser, name);
    request.subject = name;
    return list_new(&browser->jobs, freshness_ask(browser, request));
}

/* Aims `request` at the word or the sign under the cursor, and returns its name. */
static Str aim(Browser *browser, const View *view, ResultsRequest *request)
{
    DocumentWord word = document_any_word_from(view->document, view_offset(view));
    const Insight *insight = inspector_insight(&browser->inspector, view, 1);
    Str sign = insight ? insight->sign : (Str){0};
    uint32_t column =
        sign.len ? view->column : word.offset - document_line_start(view->document, view->line) + 1;
    request->origin = place_in(view->document, view->line, column);
    request->question.query.target =
        (Target){TARGET_PLACE, .path = view->document->path, .line = view->line, .column = column};
    return sign.len ? sign : document_word_text(view->document, word);
}

/* Only the inspector knows whether a `+` at the cursor is a link, or the next word is meant. */
static bool defer_for_sign(Browser *browser, ActionCall call)
{
    const View *view = state_active_view(browser);
    bool waits = view == state_shown_view(browser) &&
                 document_may_be_sign(view->document, view_offset(view)) &&
                 !inspector_insight(&browser->inspector, view, 1);
    if (waits)
        browser->deferred = call;
    return waits;
}

/* In a string, lists the same literal. False anywhere else. */
static bool ask_about_literal(Browser *browser)
{
    const View *view = state_active_view(browser);
    Str literal = document_literal_at(view->document, view_offset(view));
    if (literal.len == 0)
        return false;
    ResultsRequest request = ask_request(browser, QUERY_LITERAL);
    request.question.query.target = (Target){TARGET_PATTERN, .text = literal};
    navigate_show_list(browser, ask(browser, request, STR("")));
    return true;
}

static void follow_row(Browser *browser)
{
    const ListLine *line = list_selection(browser->list);
    const TreeNode *node = line ? line->item->branch : NULL;
    if (line && (line->kind == LINE_FILE || (node && node->target.kind == TARGET_DIRECTORY)))
        list_open(browser->list);
    else if (line && browser->list->results->question.query.kind == QUERY_LOG)
        time_travel_show_commit(browser, line->item->place.version);
    else if (line)
        navigate_go(browser, line->item->place);
}

/* Where Definition already shows the one place that the link leads to, no query is needed. */
static bool follow_known_link(Browser *browser)
{
    const View *view = state_active_view(browser);
    const Insight *insight = inspector_insight(&browser->inspector, view, 1);
    uint32_t offset = view_offset(view);
    if (!insight || insight->link != LINK_REFERENCE || browser->cache.saw_change ||
        !browser->progress.complete ||
        document_word_from(view->document, offset).offset !=
            document_any_word_from(view->document, offset).offset)
        return false;
    navigate_go(browser,
                place_of_target(insight->meanings->origins->place, view->document->version));
    return true;
}

void ask_follow(Browser *browser, ActionCall call, int variant)
{
    (void)variant;
    if (browser->focus == PANE_LIST) {
        follow_row(browser);
    } else if (browser->focus == PANE_DEFINITION && browser->definition.document->code) {
        (void)expansion_follow(browser);
    } else if (browser->focus == PANE_DEFINITION) {
        navigate_go(browser, view_place(&browser->definition));
    } else if (!ask_about_literal(browser) && !defer_for_sign(browser, call) &&
               !follow_known_link(browser)) {
        ResultsRequest request = ask_request(browser, QUERY_DEFINITIONS);
        request.question.follows = true;
        Str name = aim(browser, state_active_view(browser), &request);
        navigate_drop_followed(browser);
        browser->followed = name.len ? ask(browser, request, name) : NULL;
        if (name.len == 0)
            state_say(browser, "No identifier here");
    }
}

void ask_about_word(Browser *browser, ActionCall call, int variant)
{
    if ((call.action == ACTION_REFERENCES && ask_about_literal(browser)) ||
        defer_for_sign(browser, call))
        return;
    ResultsRequest request = ask_request(browser, (QueryKind)variant);
    Str name = aim(browser, state_active_view(browser), &request);
    if (call.action == ACTION_NAME_REFERENCES) {
        request.origin = (Place){0};
        request.question.query.target = (Target){TARGET_NAME, .text = name};
    }
    if (name.len || variant == QUERY_CALLERS || variant == QUERY_CALLEES)
        navigate_show_list(browser, ask(browser, request, name));
    else
        state_say(browser, "No identifier here");
    if (name.len && variant == QUERY_REFERENCES)
        list_await_line(browser->list, browser->source.document->path, browser->source.line);
}

void ask_jump(Browser *browser, ActionCall call, int variant)
{
    const View *view = state_active_view(browser);
    if (variant == QUERY_TYPES && defer_for_sign(browser, call))
        return;
    ResultsRequest request = ask_request(browser, (QueryKind)variant);
    Str name = aim(browser, state_active_view(browser), &request);
    if (variant == QUERY_COUNTERPARTS) {
        request.question.query.target.column = 0;
        name = view->document->path;
    }
    navigate_drop_followed(browser);
    browser->followed = name.len ? ask(browser, request, name) : NULL;
    if (name.len == 0)
        state_say(browser, "No identifier here");
}

void ask_for_overview(Browser *browser, ActionCall call, int variant)
{
    (void)call, (void)variant;
    ResultsRequest request = ask_request(browser, QUERY_OVERVIEW);
    request.question.query.target.kind = TARGET_DIRECTORY;
    navigate_show_list(browser, ask(browser, request, STR("")));
}

void ask_about_routes(Browser *browser, const Item *end)
{
    ResultsRequest request = ask_request(browser, QUERY_ROUTES);
    Str name = aim(browser, &browser->route_start, &request);
    request.question.query.to = (Target){TARGET_PLACE, .path = end->place.path,
                                         .line = end->place.line, .column = end->place.column};
    navigate_show_list(browser, ask(browser, request, name));
}

void ask_about_file(Browser *browser, ActionCall call, int variant)
{
    (void)call;
    ResultsRequest request = ask_request(browser, (QueryKind)variant);
    request.question.query.target =
        (Target){TARGET_PLACE, .path = state_active_view(browser)->document->path};
    navigate_show_list(browser, ask(browser, request, STR("")));
}

void ask_about_output(Browser *browser, Str text)
{
    ResultsRequest request = ask_request(browser, QUERY_PLACE);
    request.question.query.target = (Target){TARGET_LIST, .text = text};
    navigate_show_list(browser, ask(browser, request, STR("")));
}

static void ask_first_list(Browser *browser, const Query *query)
{
    const Target *target = &query->target;
    size_t limit = browser->options->limit;
    ResultsRequest request = {.question.query = *query,
                              .limit =
                                  limit && limit < RESULTS_ITEMS_MAX ? limit : RESULTS_ITEMS_MAX};
    Str name = target->kind == TARGET_NAME ? target->text : STR("");
    if (target->kind == TARGET_PLACE &&
        navigate_open(browser, &browser->source, place_of_target(*target, NULL), NULL) &&
        !browser->source.document->is_loading && target->column) {
        ResultsRequest aimed = request;
        name = aim(browser, state_active_view(browser), &aimed);
        request.origin = aimed.origin;
    }
    browser->list = ask(browser, request, name);
    list_set_filter(browser->list, browser->options->filter);
    browser->follows_best_row = target->kind != TARGET_PLACE || query->kind == QUERY_DEFINITIONS;
    browser->focus = query->kind == QUERY_DEFINITIONS ? PANE_SOURCE : PANE_LIST;
    browser->is_previewing = true;
}

static void expand_first(Browser *browser, const Query *query)
{
    if (navigate_go(browser, place_of_target(query->target, NULL)))
        browser->deferred = (ActionCall){ACTION_EXPAND, query->steps ? query->steps : UINT32_MAX};
}

void ask_first(Browser *browser)
{
    const Query *query = &browser->options->query;
    TargetKind target = query->target.kind;
    if (query->kind == QUERY_PLACE && target == TARGET_PLACE)
        navigate_go(browser, place_of_target(query->target, NULL));
    else if (query->kind == QUERY_EXPANSION && target == TARGET_PLACE)
        expand_first(browser, query);
    else if (query->kind == QUERY_FILES ||
             (query->kind == QUERY_PLACE && target == TARGET_DIRECTORY))
        picker_keys_open_with(browser, PICKER_FILES, query);
    else if (query->kind == QUERY_GREP && target == TARGET_NONE)
        picker_keys_open_with(browser, PICKER_GREP, query);
    else if (query->kind == QUERY_SYMBOLS || (target == TARGET_NONE && query->kind != QUERY_UNUSED))
        picker_keys_open_with(browser, PICKER_SYMBOLS, query);
    else
        ask_first_list(browser, query);
}

static void settle_followed(Browser *browser)
{
    List *list = browser->followed;
    list_update(list);
    const Results *results = list->results;
    if (results->items.len == 0 && !results->is_done)
        return;
    browser->followed = NULL;
    if (results->items.len && results->heading.is_jump &&
        (results->question.follows || results->items.items[0]->sure))
        navigate_go(browser, results->items.items[0]->place);
    else if (results->failure.message[0])
        state_warn(browser, "%s", results->failure.message);
    else if (results->items.len == 0 && browser->progress.complete)
        state_say(browser, "%.*s", STR_ARG(results->heading.remark));
    else
        navigate_show_list(browser, list_retain(list));
    list_release(list);
}

static bool stays_empty(const List *list, const IndexProgress *progress)
{
    return list->results->items.len == 0 && !list_is_busy(list) &&
           !results_is_outdated(list->results, progress) && (progress->complete || !progress->busy);
}

void ask_update(Browser *browser)
{
    if (browser->picker.kind || browser->prompt.kind || browser->page.document)
        navigate_drop_followed(browser);
    if (browser->followed)
        settle_followed(browser);
    List *list = browser->list;
    if (!list)
        return;
    list_set_tests(list, browser->hides_tests ? TESTS_HIDDEN : TESTS_SHOWN);
    list_update(list);
    /* The keys would have nothing to act on. */
    if (browser->focus == PANE_LIST && stays_empty(list, &browser->progress) &&
        !browser->prompt.kind) {
        browser->focus = PANE_SOURCE;
        browser->is_zoomed = false;
    }
}
