#include "ui/state/state.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/path.h"

enum { NOTICES_MAX = 200 };

View *state_shown_view(Browser *browser)
{
    return browser->focus == PANE_LIST && browser->is_previewing && list_selection(browser->list)
               ? &browser->preview
               : &browser->source;
}

View *state_active_view(Browser *browser)
{
    if (browser->page.document)
        return &browser->page;
    return browser->focus == PANE_DEFINITION ? &browser->definition : state_shown_view(browser);
}

bool state_is_in_list(const Browser *browser)
{
    return browser->focus == PANE_LIST && !browser->page.document;
}

void state_say(Browser *browser, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(browser->message.message, sizeof browser->message.message, format, arguments);
    va_end(arguments);
    browser->is_warning = false;
}

void state_warn(Browser *browser, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(browser->message.message, sizeof browser->message.message, format, arguments);
    va_end(arguments);
    browser->is_warning = true;
}

void state_add_notice(Browser *browser, Str text)
{
    vec_each (const Str, notice, &browser->notices)
        if (str_equal(*notice, text))
            return;
    if (text.len == 0 || browser->notices.len == NOTICES_MAX)
        return;
    vec_push(&browser->notices, arena_str(&browser->arena, text));
    if (!browser->message.message[0])
        state_warn(browser, "%.*s", STR_ARG(text));
}

bool state_is_selected(const Browser *browser, const View *view, uint32_t line)
{
    uint32_t anchor = browser->selection.anchor;
    return view == &browser->source && view->document == browser->selection.document &&
           (anchor < view->line ? anchor <= line && line <= view->line
                                : view->line <= line && line <= anchor);
}

void state_drop_selection(Browser *browser)
{
    document_release(browser->selection.document);
    browser->selection = (LineSelection){0};
}

Str state_typed_path(Browser *browser, Str typed)
{
    Str home = str_of(getenv("HOME"));
    return home.len && str_starts_with(typed, STR("~/"))
               ? path_join(&browser->arena, home, str_from(typed, 2))
               : path_join(&browser->arena, browser->options->query.start, typed);
}
