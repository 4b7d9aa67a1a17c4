/* The actions that move a cursor or the List's selection: in the pane that has the focus, or on
 * the open page. */
#ifndef WEND_UI_ACTIONS_MOTION_H
#define WEND_UI_ACTIONS_MOTION_H

#include "ui/actions/handler.h"

Handler motion_lines, motion_sideways, motion_pages, motion_half_pages, motion_to_end;
Handler motion_in_line, motion_identifier, motion_occurrence, motion_definition, motion_bracket;
Handler motion_scroll, motion_section;

/* If the List has the focus, gives it to Source, at the row that is being previewed. */
void motion_leave_list(Browser *browser);

#endif
