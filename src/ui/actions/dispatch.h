/* The table from each action to the function that does it. */
#ifndef WEND_UI_ACTIONS_DISPATCH_H
#define WEND_UI_ACTIONS_DISPATCH_H

#include "ui/state/state.h"

/* An action that needs the inspector first is left in `browser->deferred`, to be run again. */
void dispatch_action(Browser *browser, ActionCall call);

#endif
