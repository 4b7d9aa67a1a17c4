#include "ui/state/navigate.h"

#include "tree/configuration.h"

bool navigate_open(Browser *browser, View *view, Place place, Error *error)
{
    if (place.path.len == 0)
        return error_set(error, "This frame is not in the tree");
    TextDocument *document = document_cache_open(&browser->cache, place.path, place.version, error);
    if (document)
        view_open(view, document, place_find(place, document), browser->settings->tab_width);
    return document != NULL;
}

static bool open_source(Browser *browser, Place place)
{
    Error error;
    if (navigate_open(browser, &browser->source, place, &error))
        return true;
    state_warn(browser, "%s", error.message);
    return false;
}

void navigate_record(Browser *browser, const View *view, Str letter)
{
    /* The journal keeps no revision, and finds each line again in the tree as it is. */
    if (view->document && !view->document->code && !view->document->is_loading &&
        !str_equal(view->document->path, STR(VERSION_MESSAGE_PATH)))
        journal_add(&browser->journal,
                    (JournalRecord){letter.len ? RECORD_MARK : RECORD_VISIT, letter,
                                    view_place(view),
                                    .text = str_trim(document_line(view->document, view->line))});
}

void navigate_sync_journal(Browser *browser)
{
    Error cause;
    Error notice;
    if (journal_sync(&browser->journal, &cause))
        return;
    error_set(&notice, "Marks and history will not be kept: %s", cause.message);
    state_add_notice(browser, str_of(notice.message));
}

static HistoryEntry current_visit(const Browser *browser)
{
    const View *source = &browser->source;
    HistoryEntry visit = {.list = browser->list,
                          .is_list_focused = browser->focus == PANE_LIST,
                          .is_previewing = browser->is_previewing};
    if (source->document) {
        visit.place = view_place(source);
        visit.screen_row = source->top && source->top <= view_row(source)
                               ? view_row(source) - source->top
                               : source->height / 3;
    }
    if (browser->list)
        visit.selection = list_mark(browser->list);
    return visit;
}

void navigate_drop_followed(Browser *browser)
{
    list_release(browser->followed);
    browser->followed = NULL;
}

void navigate_depart(Browser *browser)
{
    navigate_drop_followed(browser);
    HistoryEntry visit = current_visit(browser);
    /* Coming back from a row shows where the reader was, not the row again. */
    visit.is_previewing = false;
    if (visit.place.path.len || visit.list)
        history_push(&browser->history, &visit);
    navigate_record(browser, &browser->source, STR(""));
}

bool navigate_go(Browser *browser, Place place)
{
    View arrival = {0};
    view_copy(&arrival, state_shown_view(browser));
    Error error;
    bool is_open = navigate_open(browser, &arrival, place, &error);
    if (is_open) {
        navigate_depart(browser);
        view_copy(&browser->source, &arrival);
        browser->is_zoomed &= browser->focus == PANE_SOURCE;
        browser->focus = PANE_SOURCE;
        navigate_record(browser, &arrival, STR(""));
    } else {
        state_warn(browser, "%s", error.message);
    }
    view_close(&arrival);
    return is_open;
}

/* One that is left unfinished is asked again if the reader comes back to it. */
void navigate_set_list(Browser *browser, List *list)
{
    if (browser->list && browser->list != list)
        list_cancel(browser->list);
    list_release(browser->list);
    browser->list = list;
}

void navigate_show_list(Browser *browser, List *list)
{
    navigate_depart(browser);
    if (state_active_view(browser)->document && !state_active_view(browser)->document->code)
        view_copy(&browser->source, state_active_view(browser));
    view_copy(&browser->preview, &browser->source);
    navigate_set_list(browser, list);
    browser->is_zoomed &= browser->focus == PANE_LIST;
    browser->focus = PANE_LIST;
    browser->is_previewing = true;
}

static void restore(Browser *browser, const HistoryEntry *visit)
{
    View *source = &browser->source;
    if (visit->place.path.len && open_source(browser, visit->place))
        source->top =
            view_row(source) > visit->screen_row ? view_row(source) - visit->screen_row : 1;
    if (visit->list && visit->list != browser->list)
        visit->list->was_set_aside = true;
    navigate_set_list(browser, list_retain(visit->list));
    if (browser->list)
        list_restore(browser->list, visit->selection);
    browser->focus = visit->is_list_focused && browser->list ? PANE_LIST : PANE_SOURCE;
    browser->is_previewing = visit->is_previewing;
}

void navigate_step(Browser *browser, ActionCall call, int direction)
{
    navigate_drop_followed(browser);
    for (int64_t i = 0; i < state_times(call); i++) {
        HistoryEntry current = current_visit(browser);
        const HistoryEntry *visit = history_step(&browser->history, direction, &current);
        if (!visit) {
            state_say(browser,
                      direction < 0 ? "Nothing to go back to" : "Nothing to go forward to");
            return;
        }
        restore(browser, visit);
    }
}

static bool is_at(const View *view, const Item *item)
{
    return view->document && view->document->version == item->place.version &&
           str_equal(view->document->path, item->place.path) &&
           view->line == place_find(item->place, view->document).line;
}

void navigate_rows(Browser *browser, ActionCall call, int direction)
{
    List *list = browser->list;
    if (!list || !list_selection(list)) {
        state_say(browser, "The List has no rows");
        return;
    }
    /* A run of rows is one step of the history. */
    if (browser->focus != PANE_LIST && !is_at(&browser->source, list_selection(list)->item))
        navigate_depart(browser);
    if (!list_move(list, direction * state_times(call)))
        state_say(browser, direction > 0 ? "This is the last row" : "This is the first row");
    if (browser->focus == PANE_LIST)
        browser->is_previewing = true;
    else
        open_source(browser, list_selection(list)->item->place);
}

static const Item *previewed_item(const Browser *browser)
{
    if (browser->picker.kind)
        return browser->picker.kind == PICKER_REVISIONS ? NULL : picker_selection(&browser->picker);
    const ListLine *line = browser->focus == PANE_LIST ? list_selection(browser->list) : NULL;
    return line ? line->item : NULL;
}

void navigate_follow_selection(Browser *browser)
{
    if (browser->follows_best_row)
        list_select(browser->list, (int64_t)browser->list->start_line, 1);
    const ListLine *line = browser->list ? list_selection(browser->list) : NULL;
    if (line && (browser->follows_best_row || !browser->source.document) &&
        browser->list->results->heading.remark.len == 0)
        navigate_open(browser, &browser->source, line->item->place, NULL);
    const Item *item = previewed_item(browser);
    browser->preview_failure.message[0] = '\0';
    Place place = !item                  ? (Place){0}
                  : browser->picker.kind ? picker_place(&browser->picker)
                                         : item->place;
    if (item && !navigate_open(browser, &browser->preview, place, &browser->preview_failure))
        view_close(&browser->preview);
    if (!item && browser->picker.kind)
        view_close(&browser->preview);
}

/* `CONFIG_SMP = y`, for an option of Kconfig. */
static void caption_option(Buffer *caption, const Configuration *configuration, Str option)
{
    size_t start = caption->len;
    buffer_printf(caption, "CONFIG_%.*s_MODULE",
                  STR_ARG(str_without_prefix(option, STR("CONFIG_"))));
    Str value = {0};
    bool is_module = configuration_setting(configuration, str_from(buffer_str(caption), start),
                                           &value) == PREDEFINED_DEFINED;
    caption->len -= strlen("_MODULE");
    if (is_module)
        buffer_add(caption, STR(" = m  "));
    else if (configuration_setting(configuration, str_from(buffer_str(caption), start), &value) !=
             PREDEFINED_DEFINED)
        buffer_add(caption, STR(" is not set  "));
    else
        buffer_printf(caption, " = %.*s  ",
                      STR_ARG(str_equal(str_trim(value), STR("1")) ? STR("y") : str_trim(value)));
}

static void caption_meaning(Browser *browser, const Insight *insight)
{
    Buffer *caption = &browser->definition_caption;
    const Configuration *configuration = browser->settings->configuration;
    const EntitySummary *best = insight->meanings;
    bool is_option = str_equal(best->kind, STR("config"));
    if (is_option && configuration && configuration->has_kconfig)
        caption_option(caption, configuration, best->name);
    if (best->value.is_known) {
        buffer_printf(caption, "%.*s = ", STR_ARG(best->name));
        values_describe(best->value, caption);
        buffer_add(caption, STR("  "));
    }
    buffer_add(caption, best->kind);
    Str scope = inspect_named_scope(best->scope);
    if (scope.len && !is_option)
        buffer_printf(caption, " in %.*s", STR_ARG(scope));
    if (best->type.len)
        buffer_printf(caption, ": %.*s", STR_ARG(best->type));
    if (best->made)
        buffer_printf(caption, ", made by %.*s", STR_ARG(best->made->macro));
    if (best->definitions == 0)
        buffer_add(caption, STR(", declared"));
    size_t choices = insight->candidates > 1 ? insight->candidates : best->definitions;
    if (choices > 1)
        buffer_printf(caption, ", 1 of %zu", choices);
    else if (!best->sure)
        buffer_add(caption, STR(", possible"));
}

static bool open_definition(Browser *browser, const EntitySummary *meaning, const Version *version,
                            Error *error)
{
    View *view = &browser->definition;
    if (!meaning->made)
        return navigate_open(browser, view, place_of_target(meaning->origins->place, version),
                             error);
    TextDocument *document = document_of_code(meaning->made, version);
    view_open(view, document, place_in(document, 1, 1), 1);
    view_go_to_offset(view, str_find_name(document_text(document), meaning->name, 0));
    document_release(document);
    return true;
}

/* Would Definition only repeat the line that the cursor is on? */
static bool is_own_definition(const Inspector *inspector)
{
    return inspector->insight.link == LINK_DEFINITION && !inspector->insight.meanings->made;
}

static void ask_for_uses(Browser *browser)
{
    enum { USES_MAX = 99 };
    const InspectedWord *word = &browser->inspector.word;
    uint32_t line = document_line_at(word->document, word->offset);
    ResultsRequest request = {.question = {.follows = true, .version = word->document->version},
                              .subject = browser->inspector.insight.meanings->name,
                              .limit = USES_MAX};
    request.question.query.target =
        (Target){TARGET_PLACE, .path = word->document->path, .line = line,
                 .column = word->offset - document_line_start(word->document, line) + 1};
    browser->uses = results_ask(&browser->jobs, &request);
}

void navigate_follow_insight(Browser *browser)
{
    Inspector *inspector = &browser->inspector;
    if (browser->uses)
        results_update(browser->uses);
    if (browser->selection.document != browser->source.document || browser->focus != PANE_SOURCE)
        state_drop_selection(browser);
    TextDocument *document = state_shown_view(browser)->document;
    if (inspector->word.document != document) {
        browser->enclosing.len = browser->condition.len = 0;
        inspector->is_insight_new = true;
        return;
    }
    if (!document || !inspector->is_insight_new || browser->focus == PANE_DEFINITION)
        return;
    inspector->is_insight_new = false;
    const Insight *insight = &inspector->insight;
    browser->enclosing.len = 0;
    buffer_add(&browser->enclosing, insight->enclosing);
    browser->condition.len = 0;
    buffer_add(&browser->condition, insight->condition);
    /* Between names the last definition stays, unless it is from another file's name. */
    uint64_t origin = str_hash(document->path, 0);
    bool is_between_names = inspector->word.meanings == 0 && insight->sign.len == 0;
    if (is_between_names && origin == browser->definition_origin)
        return;
    browser->definition_origin = origin;
    Buffer *caption = &browser->definition_caption;
    caption->len = 0;
    results_free(browser->uses);
    browser->uses = NULL;
    browser->is_undefined = !is_between_names && insight->meaning_count == 0;
    if (is_between_names) {
        view_close(&browser->definition);
        return;
    }
    Error error;
    if (insight->meaning_count == 0 || insight->meanings->origin_count == 0) {
        Str name =
            document_word_text(document, document_any_word_from(document, inspector->word.offset));
        error_set(&error, "Nothing %s defines %.*s",
                  browser->progress.complete ? "in the tree" : "indexed so far", STR_ARG(name));
    } else if (is_own_definition(inspector)) {
        ask_for_uses(browser);
        caption_meaning(browser, insight);
        error.message[0] = '\0';
    } else if (open_definition(browser, insight->meanings, document->version, &error)) {
        caption_meaning(browser, insight);
        return;
    }
    view_close(&browser->definition);
    buffer_add(caption, str_of(error.message));
}
