/* The browser: three panes on the user's terminal. */
#ifndef WEND_UI_BROWSER_H
#define WEND_UI_BROWSER_H

#include "ui/state/options.h"

/* Runs on the controlling terminal until the user leaves, and leaves standard output alone.
 * `picked` gets the picked place, its text in `arena`; its path is empty if there is none. */
bool browser_run(const BrowserOptions *options, Arena *arena, Row *picked, Error *error);

#endif
