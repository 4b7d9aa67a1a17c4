/* Where Source is, what the other panes show along with it, and the way back. */
#ifndef WEND_UI_STATE_NAVIGATE_H
#define WEND_UI_STATE_NAVIGATE_H

#include "ui/state/state.h"

/* Shows `place` in `view`, wherever its line now is. On failure the view stays as it was. */
bool navigate_open(Browser *browser, View *view, Place place, Error *error);

/* Forgets a jump that has not landed yet. */
void navigate_drop_followed(Browser *browser);

/* Records what is on the screen, as the place to come back to. */
void navigate_depart(Browser *browser);

/* Departs, and takes Source and the focus to `place`; or says why it cannot. */
bool navigate_go(Browser *browser, Place place);

/* Replaces the List by `list`, which it takes over and which may be NULL. */
void navigate_set_list(Browser *browser, List *list);

/* Departs, and gives the focus to `list`, which it takes over. */
void navigate_show_list(Browser *browser, List *list);

/* Back, or with a positive `direction` forward. */
void navigate_step(Browser *browser, ActionCall call, int direction);

/* Goes to the next or the previous row of the List. */
void navigate_rows(Browser *browser, ActionCall call, int direction);

/* Adds the place of the view's cursor to the trail, or with a `letter` to the marks. */
void navigate_record(Browser *browser, const View *view, Str letter);

/* Saves the marks and the trail, and takes in those of other wends. */
void navigate_sync_journal(Browser *browser);

/* Brings the preview in step with the selected row, and Definition with the cursor. */
void navigate_follow_selection(Browser *browser);
void navigate_follow_insight(Browser *browser);

#endif
