#include "term/signals.h"

#include "base/memory.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { NUMBER_LIMIT = 129, SIGNAL_STACK_BYTES = 128 * 1024 };

static const struct {
    int number;
    SignalMeaning meaning;
} noted_signals[] = {
    {SIGTSTP, SIGNAL_STOP},     {SIGWINCH, SIGNAL_RESIZE},   {SIGCONT, SIGNAL_CONTINUE},
    {SIGINT, SIGNAL_INTERRUPT}, {SIGQUIT, SIGNAL_INTERRUPT}, {SIGHUP, SIGNAL_END},
    {SIGTERM, SIGNAL_END},      {SIGCHLD, SIGNAL_CHILD},
};

/* A sanitizer may have a handler for these, and gets its turn after the terminal is restored. */
static const int faults[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL};

/* Left to itself, every other signal ends the process. */
static const int harmless[] = {
    SIGURG,  SIGTTIN, SIGTTOU,
#ifdef SIGINFO
    SIGINFO, SIGIO, /* where BSD's status request exists, SIGIO is ignored too */
#endif
};

/* A handler can reach nothing but a global. */
static struct {
    atomic_bool noted[SIGNAL_COUNT];
    struct sigaction previous[NUMBER_LIMIT];
    bool is_caught[NUMBER_LIMIT];
    int wake_descriptor;
    atomic_bool armed;
    int terminal_descriptor;
    const char *reset;
    const struct termios *modes;
    char stack[SIGNAL_STACK_BYTES];
} handlers;

/* SIGNAL_COUNT for one that is never noted. */
static SignalMeaning meaning_of_number(int number)
{
    for (size_t i = 0; i < COUNT_OF(noted_signals); i++)
        if (noted_signals[i].number == number)
            return noted_signals[i].meaning;
    return SIGNAL_COUNT;
}

static bool is_among(int number, const int *numbers, size_t count)
{
    while (count > 0 && numbers[count - 1] != number)
        count--;
    return count > 0;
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
    SignalMeaning meaning = meaning_of_number(number);
    if (meaning == SIGNAL_COUNT) {
        rescue_terminal();
        sigaction(number, &handlers.previous[number], NULL);
        (void)raise(number);
    } else {
        atomic_store(&handlers.noted[meaning], true);
        (void)!write(handlers.wake_descriptor, "", 1);
    }
    errno = saved_errno;
}

static bool is_worth_catching(int number, const struct sigaction *previous)
{
    return meaning_of_number(number) != SIGNAL_COUNT ||
           is_among(number, faults, COUNT_OF(faults)) ||
           (previous->sa_handler == SIG_DFL && !is_among(number, harmless, COUNT_OF(harmless)));
}

/* After a stack overflow, a handler can run only on another stack. */
static void provide_stack(void)
{
    stack_t stack;
    if (sigaltstack(NULL, &stack) == 0 && (stack.ss_flags & SS_DISABLE))
        sigaltstack(&(stack_t){.ss_sp = handlers.stack, .ss_size = sizeof handlers.stack}, NULL);
}

void signals_catch(int wake_descriptor)
{
    handlers.wake_descriptor = wake_descriptor;
    provide_stack();
    struct sigaction action = {.sa_handler = handle_signal, .sa_flags = SA_ONSTACK | SA_RESTART};
    for (int number = 1; number < NUMBER_LIMIT; number++)
        handlers.is_caught[number] = sigaction(number, NULL, &handlers.previous[number]) == 0 &&
                                     is_worth_catching(number, &handlers.previous[number]) &&
                                     sigaction(number, &action, NULL) == 0;
    (void)atexit(rescue_terminal);
}

void signals_release(void)
{
    for (int number = 1; number < NUMBER_LIMIT; number++)
        if (handlers.is_caught[number])
            sigaction(number, &handlers.previous[number], NULL);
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
    sigaction(SIGTSTP, &handlers.previous[SIGTSTP], &own);
    kill(0, SIGTSTP);
    sigaction(SIGTSTP, &own, NULL);
}
