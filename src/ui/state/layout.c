#include "ui/state/layout.h"

enum {
    ROOMY_HEIGHT = 16, /* below it there is no Definition pane */
    SHARED_HEIGHT = 8, /* below it a pane has the screen to itself */
    SIDE_BY_SIDE_WIDTH = 40,
    NUMBER_DIGITS_LEAST = 3,
};

static int larger(int a, int b)
{
    return a > b ? a : b;
}

int layout_digits(uint32_t number)
{
    int digits = 1;
    for (; number >= 10; number /= 10)
        digits++;
    return larger(digits, NUMBER_DIGITS_LEAST);
}

int layout_blame_columns(const Browser *browser, const View *view)
{
    bool shows = browser->shows_blame && view != &browser->definition && !browser->picker.kind &&
                 view->document->blame.len;
    bool has_room = browser->layout.panes[PANE_SOURCE].width >= BLAME_FULL_PANE_COLUMNS;
    return !shows     ? 0
           : has_room ? BLAME_ID_COLUMNS + BLAME_AUTHOR_COLUMNS + BLAME_DATE_COLUMNS + 3
                      : BLAME_BRIEF_COLUMNS;
}

int layout_gutter(const Browser *browser, const View *view)
{
    if (view->document->is_page || view->document->code)
        return view->document->code ? 2 : 0;
    int numbers =
        browser->settings->line_numbers ? layout_digits(document_lines(view->document)) + 1 : 0;
    return layout_blame_columns(browser, view) + numbers + 1 +
           (view->document->changes.hunks.len > 0);
}

int layout_list_remark_rows(const List *list)
{
    if (list->results->heading.has_references)
        return 2;
    return list->lines.len == 0 || list->results->heading.remark.len ||
           list->results->failure.message[0] || list->notice.message[0];
}

/* Cuts `height` rows off the bottom of `area`. */
static Area cut_bottom(Area *area, int height)
{
    area->height -= height;
    return (Area){area->x, area->y + area->height, area->width, height};
}

/* A short answer takes only the rows that it needs. */
static int list_height(const List *list, int most)
{
    if (!list)
        return 0;
    size_t needed = 1 + (size_t)layout_list_remark_rows(list) + list->lines.len;
    bool may_change = !list->results->is_done || list->filter.len || list->lines.len < list->rows ||
                      (question_is_tree(&list->results->question) && list->lines.len);
    return may_change || needed > (size_t)most ? most : (int)needed;
}

/* A preview of a hunk needs the rows, and its cursor is on no name in particular. */
static bool is_skimming_changes(const Browser *browser)
{
    QueryKind kind = browser->list ? browser->list->results->question.query.kind : QUERY_PLACE;
    return browser->focus == PANE_LIST && (kind == QUERY_CHANGED || kind == QUERY_LOG);
}

/* A route is read as a whole, so it takes Definition's rows. */
static bool is_reading_routes(const Browser *browser)
{
    return browser->focus == PANE_LIST && browser->list &&
           browser->list->results->question.query.kind == QUERY_ROUTES;
}

/* Once the reader has gone to a definition, its namesakes need little room. */
static int most_list_rows(const Browser *browser, int whole)
{
    const List *list = browser->list;
    if (is_reading_routes(browser))
        return whole * 3 / 5 + 1;
    bool are_namesakes = list && browser->focus != PANE_LIST &&
                         list->results->question.query.kind == QUERY_DEFINITIONS &&
                         !list->results->question.follows && !list->results->heading.remark.len;
    return are_namesakes ? whole / 6 + 1 : whole / 3 + 1;
}

static void stack_panes(const Browser *browser, Area body, Layout *layout)
{
    int whole = body.height;
    int most = most_list_rows(browser, whole);
    layout->panes[PANE_LIST] = cut_bottom(&body, list_height(browser->list, most));
    int spare = most - layout->panes[PANE_LIST].height;
    int height = whole / 5 + 1 + spare / 4;
    /* While an expansion is being read, it takes what it needs of Source's room. */
    const TextDocument *shown = browser->definition.document;
    if (shown && shown->code && browser->focus == PANE_DEFINITION) {
        int room = body.height - body.height / 4;
        height = larger(
            height, document_lines(shown) < (uint32_t)room ? (int)document_lines(shown) + 1 : room);
    }
    if (whole >= ROOMY_HEIGHT && !is_skimming_changes(browser) && !is_reading_routes(browser) &&
        (shown || browser->source.document || browser->list))
        layout->panes[PANE_DEFINITION] = cut_bottom(&body, height);
    layout->panes[PANE_SOURCE] = body;
}

static void pair_panes(const Browser *browser, Area body, Layout *layout)
{
    Area right = body;
    body.width /= 2;
    layout->panes[PANE_SOURCE] = body;
    layout->divider = (Area){body.width, 0, 1, body.height};
    right.x = body.width + 1;
    right.width -= right.x;
    layout->panes[PANE_LIST] = cut_bottom(&right, list_height(browser->list, body.height * 3 / 5));
    layout->panes[PANE_DEFINITION] = right;
}

static void reveal(const Browser *browser, View *view, Area area)
{
    if (!view->document)
        return;
    view->wraps = browser->wraps;
    view_set_folding(view, browser->folds_arms && view != &browser->definition ? ARMS_FOLDED
                                                                               : ARMS_SHOWN);
    view_reveal(view, area.width - layout_gutter(browser, view), area.height - 1);
}

static void reveal_picker(Picker *picker, int height)
{
    size_t room = (size_t)larger(height, 1);
    if (picker->top > picker->selected)
        picker->top = picker->selected;
    if (picker->top + room <= picker->selected)
        picker->top = picker->selected - room + 1;
}

void layout_update(Browser *browser)
{
    Area body = terminal_area(browser->jobs.terminal);
    Layout *layout = &browser->layout;
    *layout = (Layout){0};
    layout->status = cut_bottom(&body, 1);
    layout->overlay = body;
    if (browser->picker.kind) {
        layout->preview =
            cut_bottom(&layout->overlay,
                       body.height < SHARED_HEIGHT || browser->picker.kind == PICKER_REVISIONS
                           ? 0
                           : body.height / 2);
        reveal_picker(&browser->picker, layout->overlay.height - 1);
        reveal(browser, &browser->preview, layout->preview);
        return;
    }
    if (browser->focus == PANE_DEFINITION && !browser->definition.document)
        browser->focus = PANE_SOURCE;
    if (browser->is_zoomed || body.height < SHARED_HEIGHT ||
        (browser->focus == PANE_DEFINITION && body.height < ROOMY_HEIGHT))
        layout->panes[browser->focus] = body;
    else if (browser->is_side_by_side && body.width >= SIDE_BY_SIDE_WIDTH)
        pair_panes(browser, body, layout);
    else
        stack_panes(browser, body, layout);
    reveal(browser, &browser->page, layout->overlay);
    reveal(browser, state_shown_view(browser), layout->panes[PANE_SOURCE]);
    reveal(browser, &browser->definition, layout->panes[PANE_DEFINITION]);
    if (browser->list && layout->panes[PANE_LIST].height)
        list_reveal(browser->list,
                    layout->panes[PANE_LIST].height - 1 - layout_list_remark_rows(browser->list));
}
