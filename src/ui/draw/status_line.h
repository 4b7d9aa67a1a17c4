/* The status line: a prompt, a message or the next useful keys, and what wend is busy with. */
#ifndef WEND_UI_DRAW_STATUS_LINE_H
#define WEND_UI_DRAW_STATUS_LINE_H

#include "ui/state/state.h"

void status_line_draw(Browser *browser);

#endif
