#include "query/core/sweep.h"

#include "base/memory.h"

enum {
    FILES_AHEAD_PER_THREAD = 32,
    /* Past this, possible rows are dropped, and found again once the sure ones are out. */
    HELD_BACK_MAX_BYTES = 64 * 1024 * 1024,
};

typedef struct {
    KeptRows kept;
    bool is_ready;
} Slot;

typedef struct {
    Run *run;
    const Sweep *sweep;
    const Strs *paths;
    Turn turn;

    pthread_mutex_t lock;
    pthread_cond_t has_room;
    Slot *slots; /* a ring, for the files from `next_out` up to `next_in` */
    size_t slot_count;
    size_t next_in;
    size_t next_out;
    bool is_draining;
    bool failed;
} SweepPass;

Resolver *worker_resolver(Worker *worker)
{
    if (!worker->resolver)
        worker->resolver = run_new_resolver(worker->run);
    return worker->resolver;
}

static void worker_trim(Worker *worker)
{
    if (worker->resolver)
        resolver_trim(worker->resolver);
    worker->maker = (RowMaker){0};
}

/* Delivers, holds back or drops the rows of the file at `path`. */
static void pass_on(Run *run, Turn *turn, const KeptRows *kept, Str path)
{
    bool has_room = turn->dropped.len == 0 && kept_bytes(&run->possible) < HELD_BACK_MAX_BYTES;
    bool drops = false;
    vec_each (const Row, row, &kept->rows) {
        if (row->sure != turn->is_second)
            run_deliver(run, row);
        else if (!turn->is_second && has_room)
            kept_add(&run->possible, row);
        else
            drops = !turn->is_second;
    }
    if (drops)
        vec_push(&turn->dropped, path);
}

/* Called with the lock, which it gives up while the sink runs. */
static void drain(SweepPass *pass)
{
    pass->is_draining = true;
    for (Slot *slot; (slot = &pass->slots[pass->next_out % pass->slot_count])->is_ready;) {
        if (slot->kept.rows.len) {
            pthread_mutex_unlock(&pass->lock);
            pass_on(pass->run, &pass->turn, &slot->kept, pass->paths->items[pass->next_out]);
            kept_free(&slot->kept);
            pthread_mutex_lock(&pass->lock);
        }
        slot->is_ready = false;
        pass->next_out++;
        pthread_cond_broadcast(&pass->has_room);
    }
    pass->is_draining = false;
}

static void fail(SweepPass *pass, const Error *error)
{
    if (!pass->failed)
        error_set(pass->run->error, "%s", error->message);
    pass->failed = true;
    atomic_store(&pass->run->ended, true);
}

static void work(void *context, unsigned number)
{
    SweepPass *pass = context;
    Worker worker = {.run = pass->run, .resolver = number == 0 ? pass->run->resolver : NULL};
    pthread_mutex_lock(&pass->lock);
    while (pass->next_in < pass->paths->len && !run_is_over(pass->run)) {
        if (pass->next_in - pass->next_out == pass->slot_count) {
            pthread_cond_wait(&pass->has_room, &pass->lock);
            continue;
        }
        size_t file = pass->next_in++;
        if (pass->run->query->percent && !pass->turn.is_second)
            atomic_store(pass->run->query->percent, (unsigned)(file * 100 / pass->paths->len));
        pthread_mutex_unlock(&pass->lock);
        bool done = pass->sweep->visit(pass->sweep->context, &worker, pass->paths->items[file]);
        worker_trim(&worker);
        pthread_mutex_lock(&pass->lock);
        if (!done)
            fail(pass, &worker.error);
        pass->slots[file % pass->slot_count] = (Slot){worker.rows, true};
        worker.rows = (KeptRows){0};
        if (!pass->is_draining)
            drain(pass);
    }
    run_note_limits(pass->run, worker.resolver);
    pthread_mutex_unlock(&pass->lock);
    if (worker.tools)
        pass->sweep->free_tools(worker.tools);
    if (number == 0)
        pass->run->resolver = worker.resolver;
    else if (worker.resolver)
        resolver_free(worker.resolver);
}

static bool run_pass(SweepPass *pass)
{
    size_t threads = pass->run->settings->jobs;
    if (threads > pass->paths->len)
        threads = pass->paths->len;
    if (threads == 0)
        return true;
    pass->slot_count = threads * FILES_AHEAD_PER_THREAD;
    pass->slots = memory_new(pass->slot_count, sizeof *pass->slots);
    pthread_mutex_init(&pass->lock, NULL);
    pthread_cond_init(&pass->has_room, NULL);
    pool_run((unsigned)threads, work, pass);
    pthread_cond_destroy(&pass->has_room);
    pthread_mutex_destroy(&pass->lock);
    free(pass->slots);
    return !pass->failed;
}

bool sweep_run(Run *run, const Sweep *sweep)
{
    SweepPass first = {.run = run, .sweep = sweep, .paths = sweep->paths};
    bool done = run_pass(&first);
    if (done && first.turn.dropped.len) {
        run_release(run);
        SweepPass second = {
            .run = run, .sweep = sweep, .paths = &first.turn.dropped, .turn.is_second = true};
        done = run_pass(&second);
    }
    vec_free(&first.turn.dropped);
    return done;
}
