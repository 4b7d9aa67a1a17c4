/* What the command line asks of the browser. */
#ifndef WEND_UI_STATE_OPTIONS_H
#define WEND_UI_STATE_OPTIONS_H

#include "index/indexer.h"
#include "query/core/query.h"

typedef struct {
    Indexer *indexer;
    Settings *settings; /* the browser may put another configuration in them */
    Query query;        /* what to open on; without a target, the picker that fits its kind */
    Str revision;       /* --rev, as it was written; or empty */
    Str theme;          /* --theme, or empty */
    Str filter;         /* --filter, for the first List */
    size_t limit;       /* --limit, likewise; or 0 */
    bool no_update;     /* trust the index */
    bool pick;          /* `p` picks a place and quits */
} BrowserOptions;

#endif
