#include "term/signals.h"

#include "base/memory.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Never noted: its handler rescues the terminal, and lets the crash go on. */
#define SIGNAL_CRASH SIGNAL_COUNT

static const struct {
    int number;
    SignalMeaning meaning;
} caught[] = {
    {SIGTSTP, SIGNAL_STOP},     {SIGWINCH, SIGNAL_RESIZE},   {SIGCONT, SIGNAL_CONTINUE},
    {SIGINT, SIGNAL_INTERRUPT}, {SIGQUIT, SIGNAL_INTERRUPT}, {SIGHUP, SIGNAL_END},
    {SIGTERM, SIGNAL_END},      {SIGSEGV, SIGNAL_CRASH},     {SIGBUS, SIGNAL_CRASH},
    {SIGABRT, SIGNAL_CRASH},    {SIGFPE, SIGNAL_CRASH},      {SIGCHLD, SIGNAL_CHILD},
    {SIGILL, SIGNAL_CRASH},
};

/* A handler can reach nothing but a global. */
static struct {
    atomic_bool noted[SIGNAL_COUNT];
    struct sigaction previous[COUNT_OF(caught)];
    int wake_descriptor;
    atomic_bool armed;
    int terminal_descriptor;
    const char *reset;
    const struct termios *modes;
} handlers;

static size_t row_of(int number)
{
    size_t row = 0;
    while (caught[row].number != number)
        row++;
    return row;
}

static void rescue_terminal(void)
{
    if (!atomic_exchange(&handlers.armed, false))
        return;
    (void)!write(handlers.terminal_descriptor, handlers.reset, strlen(handlers.reset));
    tcsetattr(handlers.terminal_descriptor, TCSANOW, handlers.modes);
}

static void handle_signal(int number)
{
    int saved_errno = errno;
    size_t row = row_of(number);
    if (caught[row].meaning == SIGNAL_CRASH) {
        rescue_terminal();
        sigaction(number, &handlers.previous[row], NULL);
        (void)raise(number);
    } else {
        atomic_store(&handlers.noted[caught[row].meaning], true);
        (void)!write(handlers.wake_descriptor, "", 1);
    }
    errno = saved_errno;
}

void signals_catch(int wake_descriptor)
{
    handlers.wake_descriptor = wake_descriptor;
    struct sigaction action = {.sa_handler = handle_signal, .sa_flags = SA_ONSTACK | SA_RESTART};
    for (size_t row = 0; row < COUNT_OF(caught); row++)
        sigaction(caught[row].number, &action, &handlers.previous[row]);
    (void)atexit(rescue_terminal);
}

void signals_release(void)
{
    for (size_t row = 0; row < COUNT_OF(caught); row++)
        sigaction(caught[row].number, &handlers.previous[row], NULL);
}

bool signals_take(SignalMeaning signal)
{
    return atomic_exchange(&handlers.noted[signal], false);
}

bool signals_pending(SignalMeaning signal)
{
    return atomic_load(&handlers.noted[signal]);
}

void signals_arm_rescue(int terminal_descriptor, const char *reset, const struct termios *modes)
{
    handlers.terminal_descriptor = terminal_descriptor;
    handlers.reset = reset;
    handlers.modes = modes;
    atomic_store(&handlers.armed, true);
}

void signals_disarm_rescue(void)
{
    atomic_store(&handlers.armed, false);
}

/* With the inherited disposition: inside $(...) a shell ignores the signal, as it could never
 * continue the job. */
void signals_stop(void)
{
    struct sigaction own;
    sigaction(SIGTSTP, &handlers.previous[row_of(SIGTSTP)], &own);
    kill(0, SIGTSTP);
    sigaction(SIGTSTP, &own, NULL);
}
