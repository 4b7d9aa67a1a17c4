#include "ui/actions/search.h"

enum { REPEATS_MAX = 1000 };

void search_set(Browser *browser, Str text)
{
    if (browser->search)
        pattern_free(browser->search);
    browser->search = text.len ? pattern_new(text, PATTERN_SMART_CASE, NULL) : NULL;
    if (text.len && !browser->search)
        browser->search = pattern_new(text, PATTERN_SMART_CASE | PATTERN_LITERAL, NULL);
    browser->shows_search = true;
}

/* A pattern that proves too costly is dropped, with its reason. */
static bool next_match(Browser *browser, Str text, MatchSpan *match)
{
    Error error;
    MatchResult result =
        browser->search ? pattern_next(browser->search, text, match, &error) : MATCH_ABSENT;
    if (result == MATCH_FAILED) {
        state_warn(browser, "%s", error.message);
        search_set(browser, STR(""));
    }
    return result == MATCH_FOUND;
}

void search_find_all(Browser *browser, Str line, Offsets *bounds)
{
    for (MatchSpan match = PATTERN_START;
         browser->shows_search && next_match(browser, line, &match);) {
        vec_push(bounds, (uint32_t)match.start);
        vec_push(bounds, (uint32_t)match.end);
    }
}

/* The start of the first match, or of the last, among those that start from `from` to before `to`;
 * or SIZE_MAX. */
static size_t find_between(Browser *browser, const TextDocument *document, size_t from, size_t to,
                           bool wants_last)
{
    size_t base = document_line_start(document, document_line_at(document, from));
    Str text = str_slice(document_text(document), base,
                         document_line_start(document, document_line_at(document, to) + 1));
    size_t found = SIZE_MAX;
    for (MatchSpan match = PATTERN_START;
         next_match(browser, text, &match) && base + match.start < to;) {
        if (base + match.start >= from)
            found = base + match.start;
        if (found != SIZE_MAX && !wants_last)
            break;
    }
    return found;
}

static bool search_view(Browser *browser, View *view, int direction)
{
    size_t cursor = view_offset(view);
    size_t end = view->document->text.len;
    size_t found = direction > 0 ? find_between(browser, view->document, cursor + 1, end, false)
                                 : find_between(browser, view->document, 0, cursor, true);
    if (found == SIZE_MAX) {
        found = find_between(browser, view->document, 0, end, direction < 0);
        if (found == SIZE_MAX)
            return false;
        state_say(browser, "The search wrapped around the %s", direction > 0 ? "end" : "start");
    }
    view_go_to_offset(view, found);
    return true;
}

static bool matches(Browser *browser, Str text)
{
    MatchSpan match = PATTERN_START;
    return next_match(browser, text, &match);
}

static bool line_matches(Browser *browser, const ListLine *line, bool is_grouped)
{
    const Item *item = line->item;
    if (line->kind != LINE_ROW)
        return line->kind == LINE_FILE && matches(browser, item->place.path);
    return matches(browser, item->text) || matches(browser, item->note) ||
           (!is_grouped && matches(browser, item->place.path));
}

static bool search_list(Browser *browser, List *list, int direction)
{
    size_t count = list->lines.len;
    for (size_t step = 1; step <= count; step++) {
        size_t index = (list->selected + (direction > 0 ? step : count - step)) % count;
        const ListLine *line = &list->lines.items[index];
        bool is_own_heading = line->kind == LINE_FILE && index + 1 == list->selected && step == 1;
        if (!is_own_heading && line_matches(browser, line, list->results->heading.is_grouped)) {
            list_select(list, (int64_t)index, 1);
            browser->is_previewing = true;
            return true;
        }
    }
    return false;
}

bool search_move(Browser *browser, int direction)
{
    if (state_is_in_list(browser))
        return search_list(browser, browser->list, direction);
    View *view = state_active_view(browser);
    return view->document && search_view(browser, view, direction);
}

void search_again(Browser *browser, ActionCall call, int variant)
{
    if (!browser->search) {
        state_say(browser, "Nothing has been searched for");
        return;
    }
    browser->shows_search = true;
    bool is_found = true;
    for (int64_t i = 0; is_found && i < state_times(call) && i < REPEATS_MAX; i++)
        is_found = search_move(browser, variant);
    if (!is_found && browser->search)
        state_warn(browser, "No match in this pane");
}
