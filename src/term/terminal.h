/* The controlling terminal, through ncurses. Standard input and output are left alone, and however
 * wend ends, the terminal is put back as it was. One thread uses it, terminal_wake() aside. */
#ifndef WEND_TERM_TERMINAL_H
#define WEND_TERM_TERMINAL_H

#include "term/canvas.h"
#include "term/event.h"

typedef struct Terminal Terminal;

enum { TERMINAL_FOREVER = -1 };

/* NULL on failure. Where $TERM is unknown and another type stands in, `notice` says so. */
Terminal *terminal_open(bool with_mouse, Error *notice, Error *error);
void terminal_close(Terminal *terminal);

/* Restores the terminal, but frees nothing, so that other threads may still call terminal_wake().
 */
void terminal_abandon(Terminal *terminal);

/* How many colours may be used: 0, 8, 16 or 256. None under NO_COLOR. */
int terminal_colours(const Terminal *terminal);

/* The whole screen, as of the last terminal_wait(). */
Area terminal_area(const Terminal *terminal);

/* Sends the cells that differ from those on the screen. */
void terminal_show(Terminal *terminal, const Canvas *canvas);

/* Makes the next terminal_show() send everything. */
void terminal_forget_screen(Terminal *terminal);

/* The next event, or EVENT_NONE after `timeout_ms`, which may be TERMINAL_FOREVER. Without
 * `takes_input`, keys stay queued. */
Event terminal_wait(Terminal *terminal, int timeout_ms, bool takes_input);

/* Ends a wait, from any thread. */
void terminal_wake(Terminal *terminal);

/* Stops wend as Ctrl-Z does, and returns when it continues. */
void terminal_suspend(Terminal *terminal);

/* Lends the terminal to a program, whose absolute path is the first of `arguments`, and waits for
 * it. Returns its exit status, or -1, with the cause, if it did not start or was killed. */
int terminal_run(Terminal *terminal, const char *const *arguments, Error *error);

/* Asks the terminal, by OSC 52, to put `text` on its clipboard. */
void terminal_copy(Terminal *terminal, Str text);

#endif
