/* From the terminal's events to actions. */
#ifndef WEND_UI_ACTIONS_INPUT_H
#define WEND_UI_ACTIONS_INPUT_H

#include "ui/state/state.h"

/* Gives the event to the prompt or picker that is open, or else to the panes. It is neither
 * EVENT_NONE nor EVENT_END. */
void input_handle(Browser *browser, Event event);

#endif
