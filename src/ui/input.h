/* From the terminal's events to actions. */
#ifndef WEND_UI_INPUT_H
#define WEND_UI_INPUT_H

#include "ui/state.h"

void input_handle(Browser *browser, Event event);

#endif
