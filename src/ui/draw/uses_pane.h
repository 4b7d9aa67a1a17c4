/* What stands in for Definition while the cursor is on a definition: who uses it. */
#ifndef WEND_UI_DRAW_USES_PANE_H
#define WEND_UI_DRAW_USES_PANE_H

#include "ui/state/state.h"

/* `browser->uses` is not NULL. */
void uses_pane_draw(Browser *browser);

#endif
