/* The browser: three panes on the user's terminal. */
#ifndef WEND_UI_BROWSER_H
#define WEND_UI_BROWSER_H

#include "ui/state/options.h"

typedef struct {
    Row picked; /* its path is empty if there is none */
    /* Quitting waits for no job. If one still runs, the caller must end the process without freeing
     * the indexer or the settings. */
    bool has_running_jobs;
} BrowserOutcome;

/* Runs on the controlling terminal until the user leaves, and leaves standard output alone.
 * `outcome` is set on failure too, with its text in `arena`. */
bool browser_run(const BrowserOptions *options, Arena *arena, BrowserOutcome *outcome,
                 Error *error);

#endif
