/* Shares the screen among the panes, and scrolls each so that its cursor shows. */
#ifndef WEND_UI_STATE_LAYOUT_H
#define WEND_UI_STATE_LAYOUT_H

#include "ui/state/state.h"

/* A short commit id, an author and a date, each followed by a space. */
enum { BLAME_ID_COLUMNS = 7, BLAME_AUTHOR_COLUMNS = 10, BLAME_DATE_COLUMNS = 10 };

/* In a narrower pane there is only the id and a month, and the status line has the author. */
enum { BLAME_FULL_PANE_COLUMNS = 110, BLAME_BRIEF_COLUMNS = BLAME_ID_COLUMNS + sizeof " 2020-02" };

/* Call it after any change, before drawing. It takes the focus from a pane that has gone. */
void layout_update(Browser *browser);

/* The screen columns before the view's text, and those of them that show blame. */
int layout_gutter(const Browser *browser, const View *view);
int layout_blame_columns(const Browser *browser, const View *view);

/* The screen rows for a remark above the rows of the List, or in place of them; often 0. */
int layout_list_remark_rows(const List *list);

/* The screen columns for line numbers up to `number`: at least three. */
int layout_digits(uint32_t number);

#endif
