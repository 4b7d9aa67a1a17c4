#include "lsp/workers.h"

#include "base/heap.h"
#include "base/memory.h"
#include "lsp/methods.h"

enum { THREADS_MAX = 16, SWEEPS_MAX = 4 };

typedef struct Task {
    Request request;
    bool is_running;
    struct Task *next;
} Task;

struct Workers {
    pthread_t threads[THREADS_MAX];
    size_t thread_count;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t has_work;
    Task *tasks; /* oldest first */
    size_t task_count;
    size_t sweeps; /* that are running */
    bool is_closing;
};

static bool is_sweep(const Task *task)
{
    return task->request.method->pace == PACE_SWEEP;
}

static Task *take_task(Workers *workers)
{
    Task *task = workers->tasks;
    while (task && (task->is_running || (is_sweep(task) && workers->sweeps >= SWEEPS_MAX &&
                                         !cancel_requested(&task->request.cancel))))
        task = task->next;
    if (task) {
        task->is_running = true;
        workers->sweeps += is_sweep(task);
    }
    return task;
}

/* The link that leads to `task`, or with NULL the last. */
static Task **link_to(Workers *workers, const Task *task)
{
    Task **link = &workers->tasks;
    while (*link && *link != task)
        link = &(*link)->next;
    return link;
}

/* It leaves the list before its response goes out. Else a client that asks again at once would find
 * this thread busy, and have another started. */
static void run_task(Workers *workers, Task *task)
{
    JsonWriter *response = methods_answer(&task->request);
    pthread_mutex_lock(&workers->lock);
    *link_to(workers, task) = task->next;
    workers->task_count--;
    workers->sweeps -= is_sweep(task);
    pthread_mutex_unlock(&workers->lock);
    client_send(task->request.client, response);
    buffers_release(task->request.files);
    arena_free(&task->request.message.arena);
    if (is_sweep(task))
        heap_trim();
    free(task);
}

static void *work(void *argument)
{
    Workers *workers = argument;
    pthread_mutex_lock(&workers->lock);
    for (Task *task; (task = take_task(workers)) || !workers->is_closing;) {
        if (!task) {
            pthread_cond_wait(&workers->has_work, &workers->lock);
            continue;
        }
        pthread_mutex_unlock(&workers->lock);
        run_task(workers, task);
        pthread_mutex_lock(&workers->lock);
    }
    pthread_mutex_unlock(&workers->lock);
    return NULL;
}

Workers *workers_new(void)
{
    Workers *workers = memory_new(1, sizeof *workers);
    pthread_mutex_init(&workers->lock, NULL);
    pthread_cond_init(&workers->has_work, NULL);
    return workers;
}

void workers_free(Workers *workers)
{
    pthread_mutex_lock(&workers->lock);
    workers->is_closing = true;
    for (Task *task = workers->tasks; task; task = task->next)
        cancel_request(&task->request.cancel);
    pthread_cond_broadcast(&workers->has_work);
    pthread_mutex_unlock(&workers->lock);
    for (size_t i = 0; i < workers->thread_count; i++)
        pthread_join(workers->threads[i], NULL);
    pthread_cond_destroy(&workers->has_work);
    pthread_mutex_destroy(&workers->lock);
    free(workers);
}

void workers_add(Workers *workers, const Request *request)
{
    Task *task = memory_new(1, sizeof *task);
    task->request = *request;
    pthread_mutex_lock(&workers->lock);
    *link_to(workers, NULL) = task;
    bool lacks_thread = ++workers->task_count > workers->thread_count;
    pthread_cond_signal(&workers->has_work);
    pthread_mutex_unlock(&workers->lock);
    if (lacks_thread && workers->thread_count < THREADS_MAX &&
        pool_start_thread(&workers->threads[workers->thread_count], work, workers))
        workers->thread_count++;
    if (workers->thread_count == 0)
        run_task(workers, take_task(workers));
}

void workers_cancel(Workers *workers, const Json *id)
{
    pthread_mutex_lock(&workers->lock);
    for (Task *task = workers->tasks; task; task = task->next) {
        const Json *own = task->request.message.id;
        if (json_is(id, own->type) && str_equal(id->text, own->text))
            cancel_request(&task->request.cancel);
    }
    pthread_cond_signal(&workers->has_work);
    pthread_mutex_unlock(&workers->lock);
}
