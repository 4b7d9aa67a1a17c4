/* What can happen at a terminal. */
#ifndef WEND_TERM_EVENT_H
#define WEND_TERM_EVENT_H

#include "config/keys.h"

typedef enum {
    EVENT_NONE,   /* the time ran out, another thread woke the terminal, or its size changed */
    EVENT_KEY,    /* `key`; a character outside ASCII comes as its bytes, one by one */
    EVENT_PASTED, /* `key` is a byte of pasted text, and never a command */
    EVENT_PASTE_END,
    EVENT_CLICK, /* at `x` and `y`, like the next two */
    EVENT_WHEEL_UP,
    EVENT_WHEEL_DOWN,
    EVENT_RETURN, /* the user is back, from another window or from the shell */
    EVENT_END,    /* the terminal has gone, or a signal asks wend to end */
} EventKind;

typedef struct {
    EventKind kind;
    Key key;
    int x;
    int y;
} Event;

#endif
