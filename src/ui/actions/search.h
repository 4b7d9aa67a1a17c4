/* Searching the pane that has the focus. */
#ifndef WEND_UI_ACTIONS_SEARCH_H
#define WEND_UI_ACTIONS_SEARCH_H

#include "ui/actions/handler.h"

Handler search_again;

/* Takes `text` as a pattern, or as literal text if it is not a valid one. */
void search_set(Browser *browser, Str text);

/* Moves to the next match, wrapping around the end of the pane if need be. */
bool search_move(Browser *browser, int direction);

/* Appends the start and the end of each match in one line. */
void search_find_all(Browser *browser, Str line, Offsets *bounds);

#endif
