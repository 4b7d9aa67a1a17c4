/* The column of git blame beside Source. */
#ifndef WEND_UI_ACTIONS_BLAME_COLUMN_H
#define WEND_UI_ACTIONS_BLAME_COLUMN_H

#include "ui/actions/handler.h"

Handler blame_column_toggle;

/* Starts git blame for the file on the screen, if that is wanted and has not been done. */
void blame_column_update(Browser *browser);

#endif
