/* The List pane. */
#ifndef WEND_UI_DRAW_LIST_PANE_H
#define WEND_UI_DRAW_LIST_PANE_H

#include "ui/state/state.h"

void list_pane_draw(Browser *browser);

#endif
