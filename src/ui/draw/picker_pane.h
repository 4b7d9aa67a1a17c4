/* A picker: its text, its rows and the preview. */
#ifndef WEND_UI_DRAW_PICKER_PANE_H
#define WEND_UI_DRAW_PICKER_PANE_H

#include "ui/state/state.h"

void picker_pane_draw(Browser *browser);

#endif
