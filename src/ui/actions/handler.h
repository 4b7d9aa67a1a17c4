/* The form that all actions share, so that one table in dispatch.c holds them. */
#ifndef WEND_UI_ACTIONS_HANDLER_H
#define WEND_UI_ACTIONS_HANDLER_H

#include "ui/state/state.h"

/* `variant` comes from the table, and is a direction, a QueryKind, a PickerKind or a PromptKind. */
typedef void Handler(Browser *browser, ActionCall call, int variant);

#endif
