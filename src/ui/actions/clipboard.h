/* Copying the cursor's PATH:LINE to the terminal's clipboard. */
#ifndef WEND_UI_ACTIONS_CLIPBOARD_H
#define WEND_UI_ACTIONS_CLIPBOARD_H

#include "ui/actions/handler.h"

Handler clipboard_copy_place;

#endif
