#include "ui/actions/expansion.h"

#include "ui/state/navigate.h"

enum { MARGIN_COLUMNS = 4, COLUMNS_MIN = 36, COLUMNS_MAX = 120 };

static uint64_t key_of(Target use)
{
    return str_hash(use.path, map_key(use.line, use.column));
}

static size_t code_columns(const Browser *browser)
{
    int width = browser->layout.panes[PANE_DEFINITION].width;
    width = (width ? width : browser->layout.status.width) - MARGIN_COLUMNS;
    return (size_t)(width < COLUMNS_MIN ? COLUMNS_MIN : width > COLUMNS_MAX ? COLUMNS_MAX : width);
}

/* The key waits until the step is there. Any macro may be needed, so it waits for the index too. */
static void show_step(Browser *browser, ActionCall call, Target use, uint32_t step)
{
    TextDocument *document = NULL;
    Error failure;
    ExpansionRequest request = {use, state_active_view(browser)->document->version, step,
                                code_columns(browser)};
    if ((!browser->progress.complete && browser->progress.busy) ||
        !expansion_job_ask(&browser->expansion, &browser->jobs, request, &document, &failure)) {
        browser->deferred = call;
        return;
    }
    if (!document) {
        state_say(browser, "%s", failure.message);
        return;
    }
    browser->expanded_use = key_of(use);
    browser->expanded_step = document->code->step;
    view_open(&browser->definition, document, place_in(document, 1, 1), 1);
    document_release(document);
    browser->definition_caption.len = 0;
    browser->is_zoomed &= browser->focus == PANE_DEFINITION;
    browser->focus = PANE_DEFINITION;
}

void expansion_show(Browser *browser, ActionCall call, int variant)
{
    (void)variant;
    const View *view = state_active_view(browser);
    const ShownCode *code = view->document->code;
    if (code) {
        show_step(browser, call, code->use, call.count ? call.count : code->step == code->steps);
        return;
    }
    DocumentWord word = document_any_word_from(view->document, view_offset(view));
    uint32_t column = word.offset - document_line_start(view->document, view->line) + 1;
    Target use = {TARGET_PLACE, .path = view->document->path, .line = view->line, .column = column};
    /* Coming back from a name that was followed finds the step that was left. */
    uint32_t step = key_of(use) == browser->expanded_use ? browser->expanded_step : 1;
    if (browser->focus == PANE_LIST && !navigate_go(browser, view_place(view)))
        return;
    show_step(browser, call, use, call.count ? call.count : step);
}

bool expansion_step(Browser *browser, ActionCall call, int direction)
{
    const TextDocument *document = state_active_view(browser)->document;
    const ShownCode *code = document ? document->code : NULL;
    if (!code || code->step == 0)
        return false;
    int64_t step = code->step + direction * state_times(call);
    step = step < 1 ? 1 : step > code->steps ? code->steps : step;
    if (step == code->step)
        state_say(browser, direction > 0 ? "This is the last step" : "This is the first step");
    else
        show_step(browser, call, code->use, (uint32_t)step);
    return true;
}

bool expansion_follow(Browser *browser)
{
    const View *view = &browser->definition;
    const ShownCode *code = view->document->code;
    const CodeLink *link =
        shown_code_link(code, document_word_from(view->document, view_offset(view)).offset);
    return navigate_go(browser,
                       place_of_target(link ? link->place : code->use, view->document->version)) &&
           link;
}
