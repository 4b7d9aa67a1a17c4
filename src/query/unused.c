#include "query/answers.h"

/* A definition for which no use has been found so far. */
typedef struct {
    Search uses;
    size_t row; /* its number */
    bool is_used;
} Suspect;

typedef VEC(Suspect) Suspects;

static bool note_use(void *context, Worker *worker, const Occurrence *use)
{
    (void)worker;
    (void)use;
    ((Suspect *)context)->is_used = true;
    return false;
}

/* Constructors, destructors and operators are called without being named. */
static bool is_used_by_name(const Site *site, const Entity *entity)
{
    if (entity->kind != KIND_METHOD && entity->kind != KIND_FUNCTION)
        return true;
    for (size_t i = 0; i < entity->name.len; i++)
        if (!str_is_name_byte((unsigned char)entity->name.ptr[i]))
            return false;
    return entity->kind == KIND_FUNCTION ||
           !str_equal(site->name, str_after_last(entity->scope, ':'));
}

static Search plan_search(Worker *worker, const Entity *entity)
{
    const Snapshot *snapshot = worker->run->snapshot;
    Search uses = {.roles = ROLES_OF_USE};
    search_add_entity(&uses, snapshot, worker->resolver, entity, true);
    if (entity->kind == KIND_METHOD) {
        Entities bases = resolve_overridden(worker->resolver, entity);
        for (size_t i = 0; i < bases.len; i++)
            search_add_entity(&uses, snapshot, worker->resolver, &bases.items[i], true);
    }
    return uses;
}

/* Most definitions are used in their own file, which is already open. */
static bool find_suspects(Worker *worker, Source *source, Suspects *suspects, KeptRows *rows)
{
    Sites sites = resolve_outline(worker->resolver, source);
    for (size_t i = 0; i < sites.len && !run_is_over(worker->run); i++) {
        const Site *site = &sites.items[i];
        if (site->role != ROLE_DEFINITION)
            continue;
        Entities entities = resolve_at(worker->resolver, source, site->offset);
        if (entities.len == 0 || !is_used_by_name(site, &entities.items[0]))
            continue;
        Suspect suspect = {.uses = plan_search(worker, &entities.items[0]), .row = rows->rows.len};
        bool done = search_file(&suspect.uses, worker, source->path, note_use, &suspect);
        if (!done || suspect.is_used) {
            search_free(&suspect.uses);
            if (!done)
                return false;
            continue;
        }
        Row row = row_of_site(&worker->maker, site);
        row_set_entity(&row, &entities.items[0]);
        /* A name that a macro pastes together may be used in the same way. */
        row.sure = site->length == site->name.len;
        kept_add(rows, &row);
        vec_push(suspects, suspect);
    }
    return true;
}

static size_t shared_bytes(Str a, Str b)
{
    size_t shared = 0;
    while (shared < a.len && shared < b.len && a.ptr[shared] == b.ptr[shared])
        shared++;
    return shared;
}

/* Looks in the nearest files first, spreading out from the definition's place in path order. */
static bool look_elsewhere(Worker *worker, Str home, Suspect *suspect)
{
    Strs *paths = &suspect->uses.paths;
    run_sort_paths(paths);
    size_t above = 0;
    while (above < paths->len && str_compare(paths->items[above], home) < 0)
        above++;
    size_t below = above;
    while (!suspect->is_used && (below > 0 || above < paths->len) && !run_is_over(worker->run)) {
        bool goes_up =
            below == 0 || (above < paths->len && shared_bytes(paths->items[above], home) >=
                                                     shared_bytes(paths->items[below - 1], home));
        Str path = paths->items[goes_up ? above++ : --below];
        if (str_equal(path, home))
            continue;
        if (!search_file(&suspect->uses, worker, path, note_use, suspect))
            return false;
        worker_trim(worker);
    }
    return true;
}

static bool visit_file(void *context, Worker *worker, Str path)
{
    (void)context;
    Source *source = resolver_open(worker_resolver(worker), path, NULL);
    Suspects suspects = {0};
    KeptRows rows = {0};
    bool done = !source || find_suspects(worker, source, &suspects, &rows);
    vec_each (Suspect, suspect, &suspects) {
        done = done && look_elsewhere(worker, path, suspect);
        if (done && !suspect->is_used)
            kept_add(&worker->rows, &rows.rows.items[suspect->row]);
        search_free(&suspect->uses);
    }
    vec_free(&suspects);
    kept_free(&rows);
    return done;
}

bool answer_unused(Run *run)
{
    Strs paths = {0};
    run_list_files(run, run->query->target.path, FILE_BINARY | FILE_SKIPPED, &paths);
    run_sort_paths(&paths);
    bool done = sweep_run(run, &(Sweep){&paths, NULL, visit_file, search_free_tools});
    vec_free(&paths);
    return done;
}
