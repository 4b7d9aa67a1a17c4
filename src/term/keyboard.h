/* From what ncurses reads to events. Only term/ uses this. */
#ifndef WEND_TERM_KEYBOARD_H
#define WEND_TERM_KEYBOARD_H

#include "term/event.h"

typedef struct {
    bool is_pasting;
} Keyboard;

/* Sets up the current screen's input. */
void keyboard_start(bool with_mouse);

/* The next event that is waiting, or EVENT_NONE. */
Event keyboard_read(Keyboard *keyboard);

#endif
