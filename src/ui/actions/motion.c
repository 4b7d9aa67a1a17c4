#include "ui/actions/motion.h"

#include "ui/actions/expansion.h"
#include "ui/documents/brackets.h"
#include "ui/state/navigate.h"

/* The List, if the keys act on it; a move in it brings the preview back. */
static List *moving_list(Browser *browser)
{
    if (!state_is_in_list(browser))
        return NULL;
    browser->is_previewing = true;
    return browser->list;
}

void motion_leave_list(Browser *browser)
{
    if (state_active_view(browser) == &browser->preview)
        navigate_go(browser, view_place(&browser->preview));
    else if (state_is_in_list(browser))
        browser->focus = PANE_SOURCE;
}

/* A preview's cursor is tied to its row, so to move it is to go there. */
static View *moving_view(Browser *browser)
{
    motion_leave_list(browser);
    return state_active_view(browser);
}

void motion_lines(Browser *browser, ActionCall call, int variant)
{
    int64_t lines = variant * state_times(call);
    if (moving_list(browser))
        list_move(browser->list, lines);
    else if (browser->page.document)
        view_scroll(&browser->page, lines);
    else
        view_move_lines(state_active_view(browser), lines);
}

void motion_sideways(Browser *browser, ActionCall call, int variant)
{
    if (expansion_step(browser, call, variant))
        return;
    if (!moving_list(browser))
        view_move_characters(state_active_view(browser), variant * state_times(call));
    else if (variant > 0)
        list_open(browser->list);
    else
        list_close(browser->list);
}

static void move_by_height(Browser *browser, int64_t times, int divisor)
{
    List *list = moving_list(browser);
    View *view = state_active_view(browser);
    int64_t height =
        list ? browser->layout.panes[PANE_LIST].height - 1 : (int64_t)view->rows_in_sight;
    int64_t step = divisor == 1 ? height - 1 : height / divisor;
    int64_t lines = times * (step > 1 ? step : 1);
    if (!list) {
        view_scroll(view, lines);
        return;
    }
    list->top = (int64_t)list->top + lines > 0 ? list->top + (size_t)lines : 0;
    list_select(list, (int64_t)list->selected + lines, lines < 0 ? -1 : 1);
}

void motion_pages(Browser *browser, ActionCall call, int variant)
{
    move_by_height(browser, variant * state_times(call), 1);
}

void motion_half_pages(Browser *browser, ActionCall call, int variant)
{
    move_by_height(browser, variant * state_times(call), 2);
}

void motion_scroll(Browser *browser, ActionCall call, int variant)
{
    int64_t lines = variant * state_times(call);
    List *list = moving_list(browser);
    if (!list) {
        view_scroll_text(state_active_view(browser), lines);
        return;
    }
    int64_t top = (int64_t)list->top + lines > 0 ? (int64_t)list->top + lines : 0;
    int64_t last = top + browser->layout.panes[PANE_LIST].height - 2;
    list->top = (size_t)top;
    if ((int64_t)list->selected <= top && lines > 0)
        list_select(list, top + list->results->heading.is_grouped, 1);
    else if ((int64_t)list->selected > last)
        list_select(list, last, -1);
}

void motion_to_end(Browser *browser, ActionCall call, int variant)
{
    int64_t number = call.count ? call.count : variant > 0 ? UINT32_MAX : 1;
    List *list = moving_list(browser);
    if (list) {
        list_select(list, 0, 1);
        list_move(list, number - 1);
        return;
    }
    View *view = state_active_view(browser);
    uint32_t line =
        number < document_lines(view->document) ? (uint32_t)number : document_lines(view->document);
    if (view == &browser->source && line != view->line)
        navigate_depart(browser);
    view_go_to_offset(view, document_line_text_start(view->document, line));
}

void motion_in_line(Browser *browser, ActionCall call, int variant)
{
    (void)variant;
    View *view = moving_view(browser);
    if (call.action == ACTION_LINE_TEXT)
        view_go_to_offset(view, document_line_text_start(view->document, view->line));
    else
        view_go_to_screen_column(view, view->line, call.action == ACTION_LINE_END ? SIZE_MAX : 0);
}

void motion_identifier(Browser *browser, ActionCall call, int variant)
{
    View *view = moving_view(browser);
    for (int64_t i = 0; i < state_times(call) && view_move_word(view, variant); i++)
        continue;
}

/* Moves `times` along `offsets`, wrapping around their end if need be. They are in order, and not
 * empty. */
static void step_wrapping(Browser *browser, const Offsets *offsets, uint32_t start, int64_t times)
{
    int64_t count = (int64_t)offsets->len;
    int64_t passed = 0;
    while (passed < count &&
           (offsets->items[passed] < start || (times > 0 && offsets->items[passed] == start)))
        passed++;
    int64_t index = passed + times - (times > 0);
    int64_t wrapped = (index % count + count) % count;
    state_say(browser, "%zu of %zu in this file%s", (size_t)wrapped + 1, offsets->len,
              wrapped == index ? "" : ", wrapped around");
    view_go_to_offset(moving_view(browser), offsets->items[wrapped]);
}

void motion_occurrence(Browser *browser, ActionCall call, int variant)
{
    const View *view = state_active_view(browser);
    const TextDocument *document = view->document;
    if (!inspector_knows_namesakes(&browser->inspector, view)) {
        browser->deferred = call;
        return;
    }
    DocumentWord word = document_any_word_from(document, view_offset(view));
    bool is_mention = !document_link(document, word.offset);
    Offsets offsets = {0};
    vec_each (const Span, span, &document->spans) {
        DocumentWord other = {span->offset, span->length};
        if (str_equal(document_word_text(document, word), document_word_text(document, other)) &&
            (is_mention || inspector_is_same_entity(document, word, other)))
            vec_push(&offsets, span->offset);
    }
    if (offsets.len)
        step_wrapping(browser, &offsets, word.offset, variant * state_times(call));
    else
        state_say(browser, "No identifier here");
    vec_free(&offsets);
}

void motion_definition(Browser *browser, ActionCall call, int variant)
{
    if (moving_list(browser)) {
        for (int64_t i = 0; i < state_times(call) && (size_t)i < browser->list->rows; i++)
            list_move_group(browser->list, variant);
        return;
    }
    View *view = state_active_view(browser);
    const Offsets *stops = &view->document->stops;
    if (!view->document->has_stops) {
        browser->deferred = call;
        return;
    }
    uint32_t start = view_offset(view);
    int64_t left = state_times(call);
    for (size_t i = 0; i < stops->len && left > 0; i++) {
        uint32_t stop = stops->items[variant > 0 ? i : stops->len - 1 - i];
        if (variant > 0 ? stop > view_offset(view) : stop < view_offset(view)) {
            view_go_to_offset(view, stop);
            left--;
        }
    }
    if (view_offset(view) == start)
        state_say(browser, "No definition %s", variant > 0 ? "below" : "above");
}

void motion_section(Browser *browser, ActionCall call, int variant)
{
    bool has_moved = false;
    for (int64_t i = 0;
         browser->list && i < state_times(call) && list_move_section(browser->list, variant); i++)
        has_moved = true;
    if (!has_moved) {
        state_say(browser, "The List has no section %s", variant > 0 ? "below" : "above");
        return;
    }
    browser->focus = PANE_LIST;
    browser->is_previewing = true;
}

void motion_bracket(Browser *browser, ActionCall call, int variant)
{
    (void)call, (void)variant;
    if (!brackets_go_to_partner(moving_view(browser)))
        state_say(browser, "No matching bracket");
}
