/* Opening the pickers, their keys, and what a choice does. */
#ifndef WEND_UI_ACTIONS_PICKER_KEYS_H
#define WEND_UI_ACTIONS_PICKER_KEYS_H

#include "ui/actions/handler.h"

Handler picker_keys_open, picker_keys_open_routes;
void picker_keys_open_with(Browser *browser, PickerKind kind, const Query *query);
void picker_keys_press(Browser *browser, Key key);
void picker_keys_update(Browser *browser);

/* Until something is typed, the key for help is not text. */
bool picker_keys_offer_help(const Browser *browser);

#endif
