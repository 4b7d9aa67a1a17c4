#include "base/pool.h"

#include "base/memory.h"

#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { STACK_BYTES = 8 * 1024 * 1024, SIGNAL_STACK_BYTES = 128 * 1024 };

typedef struct {
    void *(*run)(void *);
    void *argument;
} ThreadStart;

typedef struct {
    pthread_t thread;
    void (*work)(void *context, unsigned worker);
    void *context;
    unsigned number;
} PoolThread;

unsigned pool_processors(void)
{
#ifdef HAVE_SCHED_GETAFFINITY
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (unsigned)CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (unsigned)online : 1;
}

/* A handler can run after a stack overflow only on another stack, and each thread needs its own.
 * A sanitizer has set one up already. */
static void *run_with_signal_stack(void *argument)
{
    ThreadStart start = *(ThreadStart *)argument;
    free(argument);
    stack_t stack;
    if (sigaltstack(NULL, &stack) != 0 || !(stack.ss_flags & SS_DISABLE))
        return start.run(start.argument);
    stack = (stack_t){.ss_sp = memory_resize(NULL, SIGNAL_STACK_BYTES, 1),
                      .ss_size = SIGNAL_STACK_BYTES};
    sigaltstack(&stack, NULL);
    void *result = start.run(start.argument);
    stack.ss_flags = SS_DISABLE;
    sigaltstack(&stack, NULL);
    free(stack.ss_sp);
    return result;
}

bool pool_start_thread(pthread_t *thread, void *(*run)(void *), void *argument)
{
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGSYS};
    sigset_t blocked;
    sigset_t before;
    sigfillset(&blocked);
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        sigdelset(&blocked, faults[i]);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    ThreadStart *start = memory_new(1, sizeof *start);
    *start = (ThreadStart){run, argument};
    bool started = pthread_create(thread, &attributes, run_with_signal_stack, start) == 0;
    if (!started)
        free(start);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return started;
}

static void *run_worker(void *argument)
{
    PoolThread *worker = argument;
    worker->work(worker->context, worker->number);
    return NULL;
}

void pool_run(unsigned workers, void (*work)(void *context, unsigned worker), void *context)
{
    PoolThread *crew = memory_new(workers, sizeof *crew);
    unsigned started = 1;
    for (; started < workers; started++) {
        crew[started] = (PoolThread){.work = work, .context = context, .number = started};
        if (!pool_start_thread(&crew[started].thread, run_worker, &crew[started]))
            break;
    }
    work(context, 0);
    for (unsigned i = 1; i < started; i++)
        pthread_join(crew[i].thread, NULL);
    free(crew);
}
