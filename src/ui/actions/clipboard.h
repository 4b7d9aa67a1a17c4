/* Taking work out: a place, some lines or the List, to the terminal's clipboard or to a file. */
#ifndef WEND_UI_ACTIONS_CLIPBOARD_H
#define WEND_UI_ACTIONS_CLIPBOARD_H

#include "ui/actions/handler.h"

Handler clipboard_select, clipboard_copy, clipboard_copy_list;

/* `:w FILE`, which leaves an existing file alone, and `:w! FILE`. */
void clipboard_save_list(Browser *browser, Str path);
void clipboard_save_list_over(Browser *browser, Str path);

#endif
