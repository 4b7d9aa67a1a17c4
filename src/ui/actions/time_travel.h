/* The keys for changes and history. */
#ifndef WEND_UI_ACTIONS_TIME_TRAVEL_H
#define WEND_UI_ACTIONS_TIME_TRAVEL_H

#include "ui/actions/handler.h"

/* Shows what has changed. `revisions` are as for --changed. */
void time_travel_show_changes(Browser *browser, Str revisions);

/* The same for the commit that is a version's revision. */
void time_travel_show_commit(Browser *browser, const Version *version);

/* The commits of the definition at the cursor; or, with blame shown, the line's commit. */
Handler time_travel_log;

/* Goes to the cursor's line as it was before its commit, or before the change that is shown. */
Handler time_travel_before;

/* Goes to the cursor's line in the tree that wend was opened on. */
Handler time_travel_present;

/* The next or the previous row of the List; of a change, the next or the previous hunk. */
Handler time_travel_rows;

/* Indexes the revision that is shown, and ends a step to another file's hunk once that is read. */
void time_travel_update(Browser *browser);

#endif
