/* Keys that are typed ahead are meant for the place that the last key leads to. They wait while
 * that is being found, though never for long. A key that cancels or quits does not wait at all. */
#ifndef WEND_UI_ACTIONS_TYPE_AHEAD_H
#define WEND_UI_ACTIONS_TYPE_AHEAD_H

#include "ui/state/state.h"

/* Is the result of a key, such as a jump or a List's first row, still to come? */
bool type_ahead_awaits_result(const Browser *browser);

bool type_ahead_holds_keys(const Browser *browser);

/* Starts the time for which the next keys may be held. */
void type_ahead_renew_patience(Browser *browser);

/* As terminal_wait(), but with no key while keys are held. */
Event type_ahead_next_event(Browser *browser, int timeout_ms);

#endif
