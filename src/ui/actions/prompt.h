/* The prompts on the status line. A search and a filter act as they are typed. */
#ifndef WEND_UI_ACTIONS_PROMPT_H
#define WEND_UI_ACTIONS_PROMPT_H

#include "ui/actions/handler.h"

Handler prompt_open;
void prompt_press(Browser *browser, Key key);
void prompt_paste(Browser *browser, Str text);
void prompt_close(Browser *browser);

#endif
