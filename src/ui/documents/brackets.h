/* Moving a view between the brackets of a pair, and between the lines of an #if. */
#ifndef WEND_UI_DOCUMENTS_BRACKETS_H
#define WEND_UI_DOCUMENTS_BRACKETS_H

#include "ui/documents/view.h"

/* Goes from the first bracket at or after the cursor to its partner, or from a line of an #if to
 * the next. False if there is none. */
bool brackets_go_to_partner(View *view);

#endif
