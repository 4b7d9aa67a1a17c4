/* Definition while it shows code that no file holds: an expansion, or what a macro has made. */
#ifndef WEND_UI_ACTIONS_EXPANSION_H
#define WEND_UI_ACTIONS_EXPANSION_H

#include "ui/state/state.h"

/* Expands the macro under the cursor. Within an expansion, goes to its last step, and from there to
 * the first. */
void expansion_show(Browser *browser, ActionCall call, int variant);

/* Goes a step deeper, or with a negative `direction` back. False if the keys are not in one. */
bool expansion_step(Browser *browser, ActionCall call, int direction);

/* Takes Source to what the name under the cursor means, or else to the use of the macro. Returns
 * whether it was the former. */
bool expansion_follow(Browser *browser);

#endif
