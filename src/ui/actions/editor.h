/* Opening the cursor's position in the user's editor. */
#ifndef WEND_UI_ACTIONS_EDITOR_H
#define WEND_UI_ACTIONS_EDITOR_H

#include "ui/actions/handler.h"

Handler editor_open;

#endif
