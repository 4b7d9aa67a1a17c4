#include "ui/actions/dispatch.h"

#include "ui/actions/ask.h"
#include "ui/actions/blame_column.h"
#include "ui/actions/clipboard.h"
#include "ui/actions/editor.h"
#include "ui/actions/expansion.h"
#include "ui/actions/motion.h"
#include "ui/actions/page.h"
#include "ui/actions/picker_keys.h"
#include "ui/actions/prompt.h"
#include "ui/actions/search.h"
#include "ui/actions/time_travel.h"
#include "ui/state/freshness.h"
#include "ui/state/navigate.h"

enum { PREVIOUS = -1, NEXT = 1 };

enum {
    NEEDS_FILE = 1 << 0,     /* it acts on the cursor */
    NEEDS_SPANS = 1 << 1,    /* and on the words around it */
    ON_PAGE = 1 << 2,        /* it acts on an open page, which any other action closes */
    IN_LIST = 1 << 3,        /* in the List it acts on the rows, and needs no file */
    ENDS_WITH_PAGE = 1 << 4, /* on a page it only closes the page */
    IN_CODE = 1 << 5,        /* like those ON_PAGE, it also acts on code that no file holds */
    MOTION = NEEDS_FILE | ON_PAGE | IN_LIST,
    ON_WORD = NEEDS_FILE | NEEDS_SPANS,
};

static void focus_next(Browser *browser, ActionCall call, int variant)
{
    (void)call, (void)variant;
    do
        browser->focus = (browser->focus + 1) % PANE_COUNT;
    while ((browser->focus == PANE_DEFINITION && !browser->definition.document) ||
           (browser->focus == PANE_LIST && !browser->list));
    browser->is_previewing = true;
}

static void toggle_view(Browser *browser, ActionCall call, int variant)
{
    (void)variant;
    bool *setting = call.action == ACTION_ZOOM   ? &browser->is_zoomed
                    : call.action == ACTION_WRAP ? &browser->wraps
                                                 : &browser->is_side_by_side;
    *setting = !*setting;
}

static void fold(Browser *browser, ActionCall call, int variant)
{
    (void)call, (void)variant;
    if (browser->list)
        list_fold_all(browser->list);
}

static void fold_arms(Browser *browser, ActionCall call, int variant)
{
    (void)call, (void)variant;
    View *view = &browser->source;
    browser->folds_arms = !browser->folds_arms;
    /* The arm that holds the cursor would stay open. */
    const ArmLines *arm = view->document ? document_left_out(view->document, view->line) : NULL;
    if (arm && browser->folds_arms)
        view_go_to_screen_column(view, arm->first - 1, 0);
    state_say(browser, "The arms that the configuration leaves out are %s",
              browser->folds_arms ? "folded" : "shown");
}

static void toggle_tests(Browser *browser, ActionCall call, int variant)
{
    (void)call, (void)variant;
    browser->hides_tests = !browser->hides_tests;
    if (browser->list)
        list_set_tests(browser->list, browser->hides_tests ? TESTS_HIDDEN : TESTS_SHOWN);
    state_say(browser, "Rows in tests are %s", browser->hides_tests ? "hidden" : "shown");
}

/* An audit goes on with the next row. */
static void strike(Browser *browser, ActionCall call, int variant)
{
    (void)call, (void)variant;
    const ListLine *line = browser->list ? list_selection(browser->list) : NULL;
    if (line)
        list_strike(browser->list);
    if (!line || list_is_struck(browser->list, line))
        navigate_rows(browser, (ActionCall){ACTION_NEXT_ROW, 0}, NEXT);
}

static void cancel(Browser *browser, ActionCall call, int variant)
{
    (void)call, (void)variant;
    browser->shows_search = false;
    expansion_job_drop(&browser->expansion);
    if (browser->selection.document) {
        state_drop_selection(browser);
        return;
    }
    if (browser->followed) {
        navigate_drop_followed(browser);
    } else if (browser->list && !browser->list->renewal && list_is_busy(browser->list)) {
        list_cancel(browser->list);
    } else {
        browser->is_zoomed &= browser->focus == PANE_SOURCE;
        browser->focus = PANE_SOURCE;
    }
}

static void redraw(Browser *browser, ActionCall call, int variant)
{
    (void)call, (void)variant;
    terminal_forget_screen(browser->jobs.terminal);
    freshness_check(browser);
}

static void pick(Browser *browser, ActionCall call, int variant)
{
    (void)call, (void)variant;
    if (!browser->options->pick) {
        state_say(browser, "Picking needs --pick; see EXAMPLES in man wend");
        return;
    }
    const View *view = state_active_view(browser);
    Arena *arena = &browser->arena;
    DocumentWord word = document_any_word_from(view->document, view_offset(view));
    Str name =
        word.offset <= view_offset(view) ? document_word_text(view->document, word) : STR("");
    browser->picked = (Row){
        .path = arena_str(arena, view->document->path),
        .line = view->line,
        .column = view->column - (name.len ? view_offset(view) - word.offset : 0),
        .length = (uint32_t)name.len,
        .name = arena_str(arena, name),
        .text = arena_str(arena, document_line(view->document, view->line)),
        .sure = true,
        .revision = arena_str(
            arena, object_id_str(versions_commit(browser->jobs.versions, view->document->version))),
    };
    browser->is_leaving = true;
}

static void suspend(Browser *browser, ActionCall call, int variant)
{
    (void)call, (void)variant;
    terminal_suspend(browser->jobs.terminal);
}

static void leave(Browser *browser, ActionCall call, int variant)
{
    (void)call, (void)variant;
    browser->is_leaving = true;
}

static const struct {
    Handler *run;
    int variant;
    unsigned flags;
} handlers[ACTION_COUNT] = {
    [ACTION_FOLLOW] = {ask_follow, 0, ON_WORD | IN_LIST | ENDS_WITH_PAGE | IN_CODE},
    [ACTION_BACK] = {navigate_step, PREVIOUS, ENDS_WITH_PAGE},
    [ACTION_FORWARD] = {navigate_step, NEXT, 0},
    [ACTION_TRAIL] = {picker_keys_open, PICKER_TRAIL, 0},
    [ACTION_SET_MARK] = {prompt_open, PROMPT_MARK, NEEDS_FILE},
    [ACTION_MARKS] = {picker_keys_open, PICKER_MARKS, 0},
    [ACTION_DEFINITIONS] = {ask_about_word, QUERY_DEFINITIONS, ON_WORD},
    [ACTION_REFERENCES] = {ask_about_word, QUERY_REFERENCES, ON_WORD},
    [ACTION_NAME_REFERENCES] = {ask_about_word, QUERY_REFERENCES, ON_WORD},
    [ACTION_WRITES] = {ask_about_word, QUERY_WRITES, ON_WORD},
    [ACTION_CALLERS] = {ask_about_word, QUERY_CALLERS, ON_WORD},
    [ACTION_CALLEES] = {ask_about_word, QUERY_CALLEES, ON_WORD},
    [ACTION_ROUTES] = {picker_keys_open_routes, 0, ON_WORD},
    [ACTION_DERIVED] = {ask_about_word, QUERY_DERIVED, ON_WORD},
    [ACTION_BASES] = {ask_about_word, QUERY_BASES, ON_WORD},
    [ACTION_INCLUDERS] = {ask_about_file, QUERY_INCLUDERS, NEEDS_FILE},
    [ACTION_EXPAND] = {expansion_show, 0, ON_WORD | IN_CODE},
    [ACTION_TYPE] = {ask_jump, QUERY_TYPES, ON_WORD},
    [ACTION_MEMBERS] = {ask_about_word, QUERY_MEMBERS, ON_WORD},
    [ACTION_COUNTERPART] = {ask_jump, QUERY_COUNTERPARTS, NEEDS_FILE},
    [ACTION_EXPLAIN] = {page_explain, 0, ON_WORD | ENDS_WITH_PAGE},
    [ACTION_SYMBOLS] = {picker_keys_open, PICKER_SYMBOLS, 0},
    [ACTION_FILES] = {picker_keys_open, PICKER_FILES, 0},
    [ACTION_OUTLINE] = {picker_keys_open, PICKER_OUTLINE, NEEDS_FILE},
    [ACTION_OVERVIEW] = {ask_for_overview, 0, 0},
    [ACTION_GREP] = {picker_keys_open, PICKER_GREP, 0},
    [ACTION_SEARCH] = {prompt_open, PROMPT_SEARCH, MOTION},
    [ACTION_SEARCH_NEXT] = {search_again, NEXT, MOTION},
    [ACTION_SEARCH_PREVIOUS] = {search_again, PREVIOUS, MOTION},
    [ACTION_NEXT_ROW] = {time_travel_rows, NEXT, 0},
    [ACTION_PREVIOUS_ROW] = {time_travel_rows, PREVIOUS, 0},
    [ACTION_NEXT_SECTION] = {motion_section, NEXT, 0},
    [ACTION_PREVIOUS_SECTION] = {motion_section, PREVIOUS, 0},
    [ACTION_FILTER] = {prompt_open, PROMPT_FILTER, 0},
    [ACTION_FOLD] = {fold, 0, 0},
    [ACTION_HIDE_TESTS] = {toggle_tests, 0, 0},
    [ACTION_STRIKE] = {strike, 0, 0},
    [ACTION_NEXT_PANE] = {focus_next, 0, 0},
    [ACTION_ZOOM] = {toggle_view, 0, 0},
    [ACTION_LAYOUT] = {toggle_view, 0, 0},
    [ACTION_WRAP] = {toggle_view, 0, 0},
    [ACTION_FOLD_ARMS] = {fold_arms, 0, 0},
    [ACTION_DOWN] = {motion_lines, NEXT, MOTION},
    [ACTION_UP] = {motion_lines, PREVIOUS, MOTION},
    [ACTION_LEFT] = {motion_sideways, PREVIOUS, MOTION},
    [ACTION_RIGHT] = {motion_sideways, NEXT, MOTION},
    [ACTION_NEXT_IDENTIFIER] = {motion_identifier, NEXT, ON_WORD | IN_CODE},
    [ACTION_PREVIOUS_IDENTIFIER] = {motion_identifier, PREVIOUS, ON_WORD | IN_CODE},
    [ACTION_NEXT_OCCURRENCE] = {motion_occurrence, NEXT, ON_WORD | IN_CODE},
    [ACTION_PREVIOUS_OCCURRENCE] = {motion_occurrence, PREVIOUS, ON_WORD | IN_CODE},
    [ACTION_NEXT_DEFINITION] = {motion_definition, NEXT, NEEDS_FILE | IN_LIST},
    [ACTION_PREVIOUS_DEFINITION] = {motion_definition, PREVIOUS, NEEDS_FILE | IN_LIST},
    [ACTION_MATCH_BRACKET] = {motion_bracket, 0, ON_WORD | IN_CODE},
    [ACTION_LINE_START] = {motion_in_line, 0, NEEDS_FILE | ON_PAGE},
    [ACTION_LINE_TEXT] = {motion_in_line, 0, NEEDS_FILE | ON_PAGE},
    [ACTION_LINE_END] = {motion_in_line, 0, NEEDS_FILE | ON_PAGE},
    [ACTION_PAGE_DOWN] = {motion_pages, NEXT, MOTION},
    [ACTION_PAGE_UP] = {motion_pages, PREVIOUS, MOTION},
    [ACTION_HALF_PAGE_DOWN] = {motion_half_pages, NEXT, MOTION},
    [ACTION_HALF_PAGE_UP] = {motion_half_pages, PREVIOUS, MOTION},
    [ACTION_SCROLL_DOWN] = {motion_scroll, NEXT, MOTION},
    [ACTION_SCROLL_UP] = {motion_scroll, PREVIOUS, MOTION},
    [ACTION_TOP] = {motion_to_end, PREVIOUS, MOTION},
    [ACTION_BOTTOM] = {motion_to_end, NEXT, MOTION},
    [ACTION_GO_TO_LINE] = {prompt_open, PROMPT_LINE, ON_PAGE},
    [ACTION_EDIT] = {editor_open, 0, NEEDS_FILE},
    [ACTION_COPY] = {clipboard_copy, 0, NEEDS_FILE},
    [ACTION_SELECT] = {clipboard_select, 0, NEEDS_FILE},
    [ACTION_COPY_LIST] = {clipboard_copy_list, 0, 0},
    [ACTION_BLAME] = {blame_column_toggle, 0, 0},
    [ACTION_CHANGES] = {picker_keys_open, PICKER_REVISIONS, 0},
    [ACTION_LOG] = {time_travel_log, 0, NEEDS_FILE},
    [ACTION_BEFORE] = {time_travel_before, 0, NEEDS_FILE},
    [ACTION_PRESENT] = {time_travel_present, 0, NEEDS_FILE},
    [ACTION_PICK] = {pick, 0, NEEDS_FILE},
    [ACTION_NOTICES] = {page_notices, 0, ENDS_WITH_PAGE},
    [ACTION_HELP] = {page_help, 0, ENDS_WITH_PAGE},
    [ACTION_CANCEL] = {cancel, 0, ENDS_WITH_PAGE},
    [ACTION_REDRAW] = {redraw, 0, ON_PAGE},
    [ACTION_SUSPEND] = {suspend, 0, ON_PAGE},
    [ACTION_QUIT] = {leave, 0, ENDS_WITH_PAGE},
    [ACTION_EXIT] = {leave, 0, 0},
};

/* An expansion has no place in a file. A question about a name in it is asked at the name's
 * definition, and any other action acts on Source. False if the action cannot go on. */
static bool leave_code(Browser *browser, unsigned flags)
{
    const TextDocument *document = state_active_view(browser)->document;
    if (!document || !document->code || !(flags & NEEDS_FILE) || (flags & (ON_PAGE | IN_CODE)))
        return true;
    if (flags & NEEDS_SPANS)
        return expansion_follow(browser);
    browser->focus = PANE_SOURCE;
    return true;
}

void dispatch_action(Browser *browser, ActionCall call)
{
    unsigned flags = handlers[call.action].flags;
    browser->deferred.action = ACTION_NONE;
    if (browser->page.document && !(flags & ON_PAGE)) {
        view_close(&browser->page);
        if (flags & ENDS_WITH_PAGE)
            return;
    }
    if (!leave_code(browser, flags))
        return;
    const TextDocument *document = state_active_view(browser)->document;
    bool needs_file = (flags & NEEDS_FILE) && !((flags & IN_LIST) && state_is_in_list(browser));
    if (needs_file && !document)
        state_say(browser, "No file is open");
    else if (needs_file &&
             (document->is_loading || ((flags & NEEDS_SPANS) && !document->has_spans)))
        browser->deferred = call;
    else if (needs_file && state_active_view(browser)->ghost &&
             (call.action == ACTION_FOLLOW || call.action == ACTION_EXPAND ||
              handlers[call.action].run == ask_about_word))
        time_travel_before(browser, (ActionCall){ACTION_BEFORE, 0}, 0);
    else
        handlers[call.action].run(browser, call, handlers[call.action].variant);
}
