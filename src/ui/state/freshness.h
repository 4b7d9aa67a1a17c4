/* Keeps the browser in step with the files and the index. Nothing is watched and no timer runs:
 * the checks follow what the user does, so an idle browser costs nothing. */
#ifndef WEND_UI_STATE_FRESHNESS_H
#define WEND_UI_STATE_FRESHNESS_H

#include "ui/state/state.h"

/* Reads again the files on the screen that have changed, and the cursors follow their lines. The
 * whole tree is then checked in the background. */
void freshness_check(Browser *browser);

/* Likewise for a key. It has the tree checked only after a pause, and so seldom that the checks of
 * a large tree take a small share of the time. */
void freshness_note_key(Browser *browser, int64_t pause_ms);

/* Brings `browser->progress` up to date. */
void freshness_take_progress(Browser *browser);

/* Starts a check of the tree that is due, has the files on the screen indexed, and asks the List's
 * question again if its answer is out of date. */
void freshness_update(Browser *browser);

/* Until the first index is complete, has the files that hold `name` indexed next. */
void freshness_hurry(Browser *browser, Str name);

/* Starts a job for `request`, which first indexes the files on the screen if they have changed.
 * The rest of the tree is checked alongside. */
Results *freshness_ask(Browser *browser, ResultsRequest request);

#endif
