#include "ui/actions/type_ahead.h"

/* Any more stay in the terminal's own queue. */
enum { QUEUED_MAX = 256 };

bool type_ahead_awaits_result(const Browser *browser)
{
    bool shows_rows = browser->list && (browser->focus == PANE_LIST || browser->follows_best_row);
    return browser->followed || browser->deferred.action || browser->hunk_sought ||
           browser->picker.waiting_key || (shows_rows && list_awaits_rows(browser->list));
}

bool type_ahead_holds_keys(const Browser *browser)
{
    return type_ahead_awaits_result(browser) && clock_steady_ms() < browser->keys_held_until_ms;
}

void type_ahead_renew_patience(Browser *browser)
{
    browser->keys_held_until_ms = clock_steady_ms() + browser->settings->type_ahead_ms;
}

/* The action of the first queued key that is more than a movement. The keys after that one may be
 * text, as the `Q` of `sQueue` is. */
static Action first_command(const Browser *browser, Key *key)
{
    vec_each (const Event, event, &browser->typed_ahead) {
        *key = event->kind == EVENT_KEY ? event->key : 0;
        Action action = *key ? state_action_of(browser, *key) : ACTION_NONE;
        if (action < ACTION_DOWN || action > ACTION_BOTTOM)
            return action;
    }
    return ACTION_NONE;
}

static void heed_urgent_key(Browser *browser)
{
    const Picker *picker = &browser->picker;
    Key key = 0;
    Action action = first_command(browser, &key);
    bool closes_picker = picker->kind && field_is_abandoned_by(&picker->field, key);
    if (closes_picker || (!picker->kind && (action == ACTION_CANCEL || action == ACTION_EXIT)))
        browser->keys_held_until_ms = 0;
    else if (action == ACTION_EXIT && picker->waiting_key == KEYCODE_ENTER)
        browser->is_leaving = true;
}

static Event take_queued(Browser *browser)
{
    Event *queued = browser->typed_ahead.items;
    Event first = queued[0];
    memmove(queued, queued + 1, --browser->typed_ahead.len * sizeof *queued);
    return first;
}

Event type_ahead_next_event(Browser *browser, int timeout_ms)
{
    Terminal *terminal = browser->jobs.terminal;
    if (type_ahead_holds_keys(browser))
        heed_urgent_key(browser);
    while (type_ahead_holds_keys(browser) && !browser->is_leaving) {
        Event event = terminal_wait(terminal, timeout_ms, browser->typed_ahead.len < QUEUED_MAX);
        if (event.kind == EVENT_NONE || event.kind == EVENT_END || event.kind == EVENT_RETURN)
            return event;
        vec_push(&browser->typed_ahead, event);
        heed_urgent_key(browser);
        timeout_ms = 0;
    }
    if (browser->is_leaving)
        return (Event){.kind = EVENT_NONE};
    return browser->typed_ahead.len ? take_queued(browser)
                                    : terminal_wait(terminal, timeout_ms, true);
}
