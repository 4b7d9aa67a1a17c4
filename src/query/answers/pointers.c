/* The functions that are stored in pointers: by a write, or by a call that leads to one. */
#include "query/answers/answers.h"

enum { MOST_SETTERS_IN_A_ROW = 10 };

typedef struct {
    const Map *pointers; /* as Search has them */
    bool has_setters;    /* one of them is declared to hold a function */
    pthread_mutex_t lock;
    Map met;     /* the keys of the setters */
    Search next; /* the calls of those that this round finds */
} Rounds;

static void add_functions(Worker *worker, Entities functions, bool sure)
{
    KeptRows found = {0};
    for (size_t i = 0; i < functions.len; i++)
        answer_add_definitions(&found, worker->resolver, &functions.items[i],
                               sure && functions.items[i].sure);
    vec_each (Row, row, &found.rows)
        if (run_wants_path(worker->run, row->path))
            kept_add(&worker->rows, row);
    kept_free(&found);
}

static void add_setters(Rounds *rounds, Worker *worker, Entities setters)
{
    pthread_mutex_lock(&rounds->lock);
    for (size_t i = 0; i < setters.len; i++) {
        if (map_get(&rounds->met, setters.items[i].key))
            continue;
        map_put(&rounds->met, setters.items[i].key, rounds);
        search_add_entity(&rounds->next, worker->run->snapshot, worker->resolver, &setters.items[i],
                          true);
    }
    pthread_mutex_unlock(&rounds->lock);
}

static bool visit_write(void *context, Worker *worker, const Occurrence *write)
{
    Rounds *rounds = context;
    add_functions(worker, resolve_stored(worker->resolver, &write->site), write->sure);
    if (rounds->has_setters)
        add_setters(rounds, worker,
                    resolve_setters_of_write(worker->resolver, &write->site, rounds->pointers));
    return true;
}

static bool visit_call(void *context, Worker *worker, const Occurrence *call)
{
    Rounds *rounds = context;
    Handed handed = resolve_handed(worker->resolver, &call->site, rounds->pointers);
    add_functions(worker, handed.functions, true);
    add_setters(rounds, worker, handed.setters);
    return true;
}

bool answer_emit_stored(Run *run, const Subject *subject)
{
    Search writes = {.roles = ROLE_BIT(ROLE_WRITE)};
    const Search no_calls = {.roles = ROLE_BIT(ROLE_CALL)};
    Rounds rounds = {.pointers = &writes.entities, .next = no_calls};
    for (size_t i = 0; i < subject->entities.len; i++) {
        const Entity *entity = &subject->entities.items[i];
        if (entity->kind != KIND_MEMBER && entity->kind != KIND_VARIABLE &&
            entity->kind != KIND_LOCAL)
            continue;
        search_add_entity(&writes, run->snapshot, run->resolver, entity,
                          subject_is_sure(subject, i));
        rounds.has_setters |= resolve_is_callable(run->resolver, entity);
    }
    pthread_mutex_init(&rounds.lock, NULL);
    bool done = search_run(&writes, run, false, visit_write, &rounds);
    for (int i = 0; done && rounds.next.names.len && i < MOST_SETTERS_IN_A_ROW; i++) {
        Search calls = rounds.next;
        rounds.next = no_calls;
        done = search_run(&calls, run, false, visit_call, &rounds);
        search_free(&calls);
    }
    if (rounds.next.names.len)
        error_set(run->query->notice,
                  "functions were followed through only %d calls on their way to the pointer",
                  MOST_SETTERS_IN_A_ROW);
    pthread_mutex_destroy(&rounds.lock);
    map_free(&rounds.met);
    search_free(&rounds.next);
    search_free(&writes);
    return done;
}
