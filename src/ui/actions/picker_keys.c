#include "ui/actions/picker_keys.h"

#include "base/path.h"
#include "ui/actions/ask.h"
#include "ui/actions/dispatch.h"
#include "ui/actions/time_travel.h"
#include "ui/state/freshness.h"
#include "ui/state/navigate.h"

enum { BEST_ROWS = 200, GREP_ROWS = 2000, HURRIED_NAME_BYTES = 4 };

static const QueryKind query_kinds[] = {
    [PICKER_SYMBOLS] = QUERY_SYMBOLS,
    [PICKER_FILES] = QUERY_FILES,
    [PICKER_GREP] = QUERY_GREP,
};

/* The last place in each of the files that were visited last, without the one on the screen. */
static Results *recent_places(Browser *browser)
{
    enum { RECENT_MAX = 3 };
    Results *places = results_new();
    Map seen = {0};
    if (browser->source.document)
        map_put(&seen, str_hash(browser->source.document->path, 0), places);
    for (size_t i = browser->journal.records.len; i-- > 0 && places->items.len < RECENT_MAX;) {
        const JournalRecord *record = &browser->journal.records.items[i];
        if (record->kind != RECORD_VISIT || map_get(&seen, str_hash(record->place.path, 0)))
            continue;
        map_put(&seen, str_hash(record->place.path, 0), places);
        results_add_place(places, record->place, path_base(record->place.path), record->text);
        vec_last(&places->items)->note = STR("last visited");
    }
    map_free(&seen);
    return places;
}

void picker_keys_open_with(Browser *browser, PickerKind kind, const Query *query)
{
    ResultsRequest request = ask_request(browser, query_kinds[kind]);
    request.question.query.paths = query->paths;
    request.question.query.best = kind == PICKER_GREP ? 0 : BEST_ROWS;
    request.limit = kind == PICKER_GREP ? GREP_ROWS : BEST_ROWS;
    if (query->target.kind == TARGET_DIRECTORY)
        request.question.query.target.path = query->target.path;
    picker_open(&browser->picker, kind, query->target.text, &request, NULL);
    if (kind == PICKER_SYMBOLS)
        browser->picker.recent = recent_places(browser);
}

/* The newest first, each where its line now is. */
static Results *recorded_places(Browser *browser, RecordKind kind)
{
    navigate_sync_journal(browser);
    Results *places = results_new();
    for (size_t i = browser->journal.records.len; i-- > 0;) {
        const JournalRecord *record = &browser->journal.records.items[i];
        if (record->kind != kind)
            continue;
        const TextDocument *document =
            document_cache_open(&browser->cache, record->place.path, NULL, NULL);
        document = document && !document->is_loading ? document : NULL;
        Place place = document ? place_find(record->place, document) : record->place;
        Str text = document ? str_trim(document_line(document, place.line)) : record->text;
        place.version = NULL;
        results_add_place(places, place, record->label, text);
    }
    return places;
}

static void open_outline(Browser *browser)
{
    const View *view = state_active_view(browser);
    ResultsRequest request = ask_request(browser, QUERY_OUTLINE);
    request.question.query.declarations = true;
    request.question.query.target = (Target){TARGET_PLACE, .path = view->document->path};
    picker_open(&browser->picker, PICKER_OUTLINE, STR(""), NULL, freshness_ask(browser, request));
    browser->picker.start_line = view->line;
}

static void open_revisions(Browser *browser)
{
    ResultsRequest request = ask_request(browser, QUERY_PLACE);
    request.question.aside = ASIDE_REVISIONS;
    picker_open(&browser->picker, PICKER_REVISIONS, STR(""), NULL, freshness_ask(browser, request));
}

void picker_keys_open(Browser *browser, ActionCall call, int variant)
{
    (void)call;
    PickerKind kind = (PickerKind)variant;
    browser->tree_checks.is_due |= picker_asks(kind);
    if (kind == PICKER_OUTLINE)
        open_outline(browser);
    else if (kind == PICKER_REVISIONS)
        open_revisions(browser);
    else if (kind == PICKER_TRAIL || kind == PICKER_MARKS)
        picker_open(&browser->picker, kind, STR(""), NULL,
                    recorded_places(browser, kind == PICKER_TRAIL ? RECORD_VISIT : RECORD_MARK));
    else
        picker_keys_open_with(browser, kind, &(Query){0});
}

void picker_keys_open_routes(Browser *browser, ActionCall call, int variant)
{
    (void)variant;
    view_copy(&browser->route_start, state_active_view(browser));
    picker_keys_open(browser, call, PICKER_SYMBOLS);
    browser->picker.ends_route = true;
    field_start(&browser->picker.field, "Route to", STR(""));
}

/* Asks the picker's question again for the List, in full where the picker had only a part. */
static List *list_of_picker(Browser *browser)
{
    const Picker *picker = &browser->picker;
    ResultsRequest request = {picker->results->question, .limit = RESULTS_ITEMS_MAX};
    List *list = list_new(&browser->jobs, freshness_ask(browser, request));
    list_await(list, picker_selection(picker));
    return list;
}

static void accept(Browser *browser)
{
    Picker *picker = &browser->picker;
    const Item *item = picker_selection(picker);
    if (picker->kind == PICKER_REVISIONS) {
        field_remember(&picker->field, &browser->journal);
        time_travel_show_changes(browser, item ? item->name : field_text(&picker->field));
        picker_close(picker);
        return;
    }
    if (!item)
        return;
    field_remember(&picker->field, &browser->journal);
    if (picker->ends_route)
        ask_about_routes(browser, item);
    else if (navigate_go(browser, picker_place(picker)) && picker->kind == PICKER_GREP)
        navigate_set_list(browser, list_of_picker(browser));
    picker_close(picker);
}

static void search_text_instead(Browser *browser)
{
    Buffer text = {0};
    buffer_add(&text, field_text(&browser->picker.field));
    Query query = browser->picker.request.question.query;
    query.target = (Target){TARGET_PATTERN, .text = buffer_str(&text)};
    picker_keys_open_with(browser, PICKER_GREP, &query);
    picker_update(&browser->picker, &browser->jobs, &browser->progress);
    vec_free(&text);
}

static void send_to_list(Browser *browser)
{
    Picker *picker = &browser->picker;
    if (picker->kind == PICKER_SYMBOLS && (!picker_selection(picker) || !picker->field.text.len)) {
        search_text_instead(browser);
        return;
    }
    if (!picker_selection(picker) || !results_has_question(picker->results) ||
        picker->kind == PICKER_REVISIONS)
        return;
    field_remember(&picker->field, &browser->journal);
    List *list = list_of_picker(browser);
    picker_close(picker);
    navigate_show_list(browser, list);
}

static void press_mark_letter(Browser *browser, Key key)
{
    Picker *picker = &browser->picker;
    for (size_t i = 0; i < picker->shown.len; i++) {
        if ((Key)picker->shown.items[i]->name.ptr[0] == key) {
            picker->selected = i;
            accept(browser);
            return;
        }
    }
    Action action = state_action_of(browser, key);
    if (action == ACTION_DOWN || action == ACTION_UP) {
        picker_move(picker, action == ACTION_DOWN ? 1 : -1);
        return;
    }
    picker_close(picker);
    /* As in Vim, '' goes to where the last jump began. */
    if (action == ACTION_MARKS)
        navigate_step(browser, (ActionCall){ACTION_BACK, 0}, -1);
    else if (action != ACTION_QUIT && key > ' ' && key < KEYCODE_BACKSPACE)
        state_say(browser, "There is no mark %c", (int)key);
}

static int64_t rows_moved_by(const Browser *browser, Key key)
{
    int page = browser->layout.overlay.height - 1;
    if (key == KEYCODE_DOWN || key == KEYCODE_CTRL('n'))
        return 1;
    if (key == KEYCODE_UP || key == KEYCODE_CTRL('p'))
        return -1;
    return key == KEYCODE_PAGE_DOWN ? page : key == KEYCODE_PAGE_UP ? -page : 0;
}

/* Is the row that `key` needs missing, while the search or the index may yet bring it? */
static bool awaits_row(const Browser *browser, Key key)
{
    const Picker *picker = &browser->picker;
    if (rows_moved_by(browser, key) > 0)
        return picker->selected + 1 >= picker->shown.len && !picker->results->is_done;
    return key == KEYCODE_ENTER && picker_asks(picker->kind) && picker->field.text.len &&
           !picker_selection(picker) &&
           (browser->progress.busy || browser->tree_checks.is_due || picker_is_busy(picker));
}

static void press_waiting_key(Browser *browser)
{
    Picker *picker = &browser->picker;
    Key key = picker->waiting_key;
    if (!key || !picker_is_ready(picker) || awaits_row(browser, key))
        return;
    picker->waiting_key = 0;
    if (key == KEYCODE_ENTER)
        accept(browser);
    else if (key == KEYCODE_TAB)
        send_to_list(browser);
    else
        picker_move(picker, rows_moved_by(browser, key));
}

static void abandon(Browser *browser, Key key)
{
    picker_close(&browser->picker);
    /* With nothing behind the picker, the key that quits does so. */
    browser->is_leaving =
        !browser->source.document && !browser->list && state_action_of(browser, key) == ACTION_EXIT;
}

bool picker_keys_offer_help(const Browser *browser)
{
    const Picker *picker = &browser->picker;
    return picker->field.text.len == 0 &&
           (picker->kind == PICKER_SYMBOLS || picker->kind == PICKER_FILES);
}

/* A letter starts a name, whatever it is bound to. */
static bool is_help_key(const Browser *browser, Key key)
{
    return (key > UINT8_MAX || !str_is_name_byte((unsigned char)key)) &&
           state_action_of(browser, key) == ACTION_HELP;
}

void picker_keys_press(Browser *browser, Key key)
{
    Picker *picker = &browser->picker;
    uint64_t text_before = str_hash(field_text(&picker->field), 0);
    picker->waiting_key = 0;
    if (key == KEYCODE_ENTER || key == KEYCODE_TAB || rows_moved_by(browser, key)) {
        picker->waiting_key = key;
        press_waiting_key(browser);
    } else if (field_is_abandoned_by(&picker->field, key)) {
        abandon(browser, key);
    } else if (picker->kind == PICKER_MARKS) {
        press_mark_letter(browser, key);
    } else if (is_help_key(browser, key) && picker_keys_offer_help(browser)) {
        picker_close(picker);
        dispatch_action(browser, (ActionCall){ACTION_HELP, 0});
    } else if (field_press(&picker->field, key, &browser->journal)) {
        picker->is_edited |= text_before != str_hash(field_text(&picker->field), 0);
    }
}

void picker_keys_update(Browser *browser)
{
    Picker *picker = &browser->picker;
    if (!picker->kind)
        return;
    picker_update(picker, &browser->jobs, &browser->progress);
    if (picker->kind == PICKER_SYMBOLS && picker->field.text.len >= HURRIED_NAME_BYTES)
        freshness_hurry(browser, str_after_last(field_text(&picker->field), ':'));
    press_waiting_key(browser);
}
