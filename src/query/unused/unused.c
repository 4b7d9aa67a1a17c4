/* Files are taken in batches. Their definitions are sought first at home, where most are used, and
 * the rest all together, so that any other file is read once for a batch. The first batch is small,
 * to be out soon, and the largest bounds the memory. */
#include "query/unused/unused.h"
#include "base/memory.h"
#include "query/search/search.h"
#include "query/unused/inquiry.h"
#include "query/unused/pasting.h"

enum {
    FIRST_BATCH_BYTES = 256 * 1024,
    BATCH_GROWTH = 4,
    LARGEST_BATCH_BYTES = 16 * 1024 * 1024,
};

/* A file of a batch, with the definitions that it does not use itself. */
typedef struct {
    Suspects suspects;
    Arena arena;
} Home;

typedef struct {
    Run *run;
    atomic_uint *percent; /* or NULL */
    Turn turn;
} Pass;

static Home *home_at(const Map *homes, Str path)
{
    return map_get(homes, str_hash(path, 0));
}

static void keep_suspect(Home *home, const Suspect *suspect, Str path)
{
    const Row *last = home->suspects.len ? &vec_last(&home->suspects)->row : NULL;
    Suspect *kept = suspect_copy(suspect, &home->arena);
    kept->row.path = path;
    kept->row.text =
        last && last->line == kept->row.line ? last->text : arena_str(&home->arena, kept->row.text);
    vec_push(&home->suspects, kept);
}

static bool search_home(void *homes, Worker *worker, Str path)
{
    Source *source = resolver_open(worker_resolver(worker), path, NULL);
    if (!source)
        return true;
    Suspects all = {0};
    Arena arena = {0};
    suspects_find(worker, source, &arena, &all);
    bool done = inquiry_at_home(worker, &all, path);
    for (size_t i = 0; i < all.len; i++)
        if (!atomic_load(&all.items[i]->is_used))
            keep_suspect(home_at(homes, path), all.items[i], path);
    vec_free(&all);
    arena_free(&arena);
    return done;
}

/* A file often defines a macro for a header to read, which may have a default of its own. */
static bool may_steer_header(const Snapshot *snapshot, const Row *row)
{
    FileIds files = {0};
    if (str_equal(row->kind, kind_name(KIND_MACRO)) && language_is_unit(row->path))
        snapshot_files_holding(snapshot, row->name, &files);
    bool found = false;
    vec_each (FileId, id, &files) {
        FileInfo file = snapshot_file(snapshot, *id);
        found |= language_family(file.language) != FAMILY_OTHER && !language_is_unit(file.path);
    }
    vec_free(&files);
    return found;
}

/* Settles which of a file's rows are sure. */
static bool judge_home(void *homes, Worker *worker, Str path)
{
    const Snapshot *snapshot = worker->run->snapshot;
    const Suspects *suspects = &home_at(homes, path)->suspects;
    Pasting pasting = {.snapshot = snapshot, .resolver = worker_resolver(worker), .path = path};
    for (size_t i = 0; i < suspects->len && !run_is_over(worker->run); i++) {
        Suspect *suspect = suspects->items[i];
        Row *row = &suspect->row;
        row->sure = row->sure && !atomic_load(&suspect->is_used) &&
                    !atomic_load(&suspect->is_doubted) && !may_steer_header(snapshot, row) &&
                    !pasting_may_make(&pasting, row->name);
    }
    pasting_free(&pasting);
    return true;
}

static void emit_home(Pass *pass, const Home *home, Str path)
{
    KeptRows unused = {0};
    vec_each (Suspect *const, suspect, &home->suspects)
        if (!atomic_load(&(*suspect)->is_used))
            kept_add(&unused, &(*suspect)->row);
    sweep_pass_on(pass->run, &pass->turn, &unused, path);
    kept_free(&unused);
}

static bool run_batch(Pass *pass, const Strs *paths)
{
    Run *run = pass->run;
    Home *homes = memory_new(paths->len, sizeof *homes);
    Map by_path = {0};
    for (size_t i = 0; i < paths->len; i++)
        map_put(&by_path, str_hash(paths->items[i], 0), &homes[i]);
    bool done = sweep_run(run, &(Sweep){paths, &by_path, search_home, search_free_tools});
    Suspects suspects = {0};
    for (size_t i = 0; i < paths->len; i++)
        vec_each (Suspect *, suspect, &homes[i].suspects)
            vec_push(&suspects, *suspect);
    done = done && inquiry_abroad(run, &suspects) &&
           sweep_run(run, &(Sweep){paths, &by_path, judge_home, NULL});
    for (size_t i = 0; i < paths->len; i++) {
        if (done && !run_is_over(run))
            emit_home(pass, &homes[i], paths->items[i]);
        vec_free(&homes[i].suspects);
        arena_free(&homes[i].arena);
    }
    vec_free(&suspects);
    map_free(&by_path);
    free(homes);
    return done;
}

static bool run_pass(Pass *pass, const Strs *paths)
{
    const Snapshot *snapshot = pass->run->snapshot;
    uint64_t room_bytes = FIRST_BATCH_BYTES;
    Strs batch = {0};
    bool done = true;
    for (size_t next = 0; done && next < paths->len && !run_is_over(pass->run);) {
        if (pass->percent)
            atomic_store(pass->percent, (unsigned)(next * 100 / paths->len));
        batch.len = 0;
        for (uint64_t bytes = 0; bytes < room_bytes && next < paths->len; next++) {
            Str path = paths->items[next];
            bytes += snapshot_file(snapshot, snapshot_find_file(snapshot, path)).size_bytes;
            vec_push(&batch, path);
        }
        done = run_batch(pass, &batch);
        if (room_bytes < LARGEST_BATCH_BYTES)
            room_bytes *= BATCH_GROWTH;
    }
    vec_free(&batch);
    return done;
}

bool unused_emit(Run *run)
{
    Strs paths = {0};
    run_list_files(run, run->query->target.path, FILE_BINARY | FILE_SKIPPED, &paths);
    run_sort_paths(&paths);
    /* The sweeps need no exact roles, and each is only a small part of the progress. */
    const Query *asked = run->query;
    Query query = *asked;
    query.terse = true;
    query.percent = NULL;
    run->query = &query;
    Pass first = {.run = run, .percent = asked->percent};
    bool done = run_pass(&first, &paths);
    if (done && first.turn.dropped.len) {
        run_release(run);
        done = run_pass(&(Pass){.run = run, .turn.is_second = true}, &first.turn.dropped);
    }
    run->query = asked;
    vec_free(&first.turn.dropped);
    vec_free(&paths);
    return done;
}
