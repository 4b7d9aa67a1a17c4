/* Work shared among threads, and the flag that stops it. */
#ifndef WEND_BASE_POOL_H
#define WEND_BASE_POOL_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

/* How long a wait may last before it looks at its flag again. */
enum { CANCEL_POLL_MS = 20 };

/* Set by any thread; long work polls it. */
typedef struct {
    atomic_bool requested;
} Cancel;

static inline void cancel_request(Cancel *cancel)
{
    atomic_store(&cancel->requested, true);
}

/* `cancel` may be NULL, for work that is never stopped. */
static inline bool cancel_requested(const Cancel *cancel)
{
    return cancel && atomic_load_explicit(&cancel->requested, memory_order_relaxed);
}

/* The processors that this process may use. */
unsigned pool_processors(void);

/* Starts a thread that takes no asynchronous signal. It has the stack that the parsers need, and
 * another for signal handlers. */
bool pool_start_thread(pthread_t *thread, void *(*run)(void *), void *argument);

/* Calls `work` on up to `workers` threads, the caller's being number 0, and returns when all have
 * returned. Fewer may start, so workers draw their tasks from a shared counter or queue. */
void pool_run(unsigned workers, void (*work)(void *context, unsigned worker), void *context);

#endif
