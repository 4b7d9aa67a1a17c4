/* The browser: three panes on the user's terminal. */
#ifndef WEND_UI_BROWSER_H
#define WEND_UI_BROWSER_H

#include "index/indexer.h"
#include "query/core/query.h"

typedef struct {
    Indexer *indexer;
    const Settings *settings;
    Query query;    /* what to open on; without a target, the picker that fits its kind */
    Str theme;      /* --theme, or empty */
    bool no_update; /* trust the index */
    bool pick;      /* `p` picks a place and quits */
} BrowserOptions;

/* Runs on the controlling terminal until the user leaves, and leaves standard output alone.
 * `picked` gets the picked place, its text in `arena`; its path is empty if there is none. */
bool browser_run(const BrowserOptions *options, Arena *arena, Row *picked, Error *error);

#endif
