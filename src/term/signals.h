/* The signals that a full-screen program must handle. Only term/ uses this, for one terminal. */
#ifndef WEND_TERM_SIGNALS_H
#define WEND_TERM_SIGNALS_H

#include <stdbool.h>
#include <termios.h>

typedef enum {
    SIGNAL_RESIZE,
    SIGNAL_STOP,
    SIGNAL_CONTINUE,
    SIGNAL_CHILD,
    SIGNAL_INTERRUPT,
    SIGNAL_END, /* a hang-up or a request to end */
    SIGNAL_COUNT
} SignalMeaning;

/* From now on a signal is noted, and a byte is written to `wake_descriptor`. */
void signals_catch(int wake_descriptor);
void signals_release(void);

/* Has it come since it was last taken? */
bool signals_take(SignalMeaning signal);

/* Has it come? It stays noted. */
bool signals_pending(SignalMeaning signal);

/* Until it is disarmed, a fatal signal or an exit first writes `reset` to the terminal and restores
 * `modes`. Both must last that long. */
void signals_arm_rescue(int terminal_descriptor, const char *reset, const struct termios *modes);
void signals_disarm_rescue(void);

/* Stops the process group, as Ctrl-Z does, and returns when it continues. */
void signals_stop(void);

#endif
