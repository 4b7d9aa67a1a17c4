#include "index/crew.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/path.h"
#include "index/intake.h"
#include "tree/file.h"

#include <fcntl.h>
#include <unistd.h>

enum {
    ALL_BATCHES_BYTES = 128 * MEGABYTE,
    SMALLEST_BATCH_BYTES = 4 * MEGABYTE,
    LARGEST_BATCH_BYTES = 48 * MEGABYTE,
    COMMIT_INTERVAL_MS = 4000,
    STANDING_ASIDE_MS = 5,
    FILES_PER_WORKER = 4, /* fewer do not repay starting another ctags */
    /* A file takes several times its size in memory. So one that is larger than a worker's share of
     * this is heavy, and only the first few workers take those. */
    ALL_LIGHT_FILES_BYTES = 16 * MEGABYTE,
    HEAVY_WORKERS = 3,
};

typedef struct {
    FileQueue files;
    atomic_size_t next;
} Lane;

typedef struct {
    Crew *crew;
    Lane light;
    Lane heavy;
    bool of_update;
    const Cancel *cancel;
    const Ctags *ctags;
    CtagsMark mark;
    int root;
    uint64_t series;
    size_t batch_bytes;
    atomic_bool failed;
    Error *error; /* of the first to fail */
} CrewRun;

static const Ctags *need_ctags(Crew *crew, Error *error)
{
    pthread_mutex_lock(&crew->finding);
    if (!crew->ctags) {
        crew->installation = ctags_installation();
        crew->ctags = ctags_find(error);
    }
    const Ctags *ctags = crew->ctags;
    pthread_mutex_unlock(&crew->finding);
    return ctags;
}

/* A failure to read can end with no change to the file: a disk comes back, a user joins a group. */
static bool can_read(const Crew *crew, Str path)
{
    Arena arena = {0};
    Buffer text = {0};
    bool readable =
        file_read_source(AT_FDCWD, path_join(&arena, crew->tree.root, path).ptr, &text, NULL);
    vec_free(&text);
    arena_free(&arena);
    return readable;
}

bool crew_is_current(Crew *crew, const Snapshot *snapshot, FileId entry, const ListedFile *file)
{
    if (entry == FILE_NONE)
        return false;
    FileInfo info = snapshot_file(snapshot, entry);
    if (file->ignored != ((info.flags & FILE_IGNORED) != 0))
        return false;
    if (info.flags & FILE_SKIPPED && !file->problem && can_read(crew, file->path))
        return false;
    const Ctags *ctags = info.flags & FILE_UNTAGGED ? need_ctags(crew, NULL) : NULL;
    return info.stamp == (ctags ? intake_untagged_stamp(ctags, file) : file->stamp);
}

static void fail(CrewRun *run, const Error *cause)
{
    if (!atomic_exchange(&run->failed, true))
        error_set(run->error, "%s", cause->message);
}

static bool is_stopped(const CrewRun *run)
{
    return atomic_load(&run->failed) || cancel_requested(run->cancel);
}

static void commit(CrewRun *run, Batch *batch)
{
    Error cause;
    if (batch_file_count(batch) == 0)
        return;
    StoreChange change = {.added = batch, .series = run->series, .ctags = run->mark};
    if (!store_commit(run->crew->store, &change, &cause))
        fail(run, &cause);
    progress_tell(&run->crew->progress);
}

/* Waits for urgent work to end. True if that has already indexed `file`. */
static bool yield_to_urgent(const CrewRun *run, const ListedFile *file)
{
    Crew *crew = run->crew;
    while (atomic_load(&crew->urgent_count) > 0 && !is_stopped(run))
        clock_sleep_ms(STANDING_ASIDE_MS);
    if (!atomic_load(&crew->hurried))
        return false;
    Snapshot *snapshot = store_snapshot(crew->store);
    bool done = crew_is_current(crew, snapshot, snapshot_find_file(snapshot, file->path), file);
    snapshot_release(snapshot);
    return done;
}

static const ListedFile *take_file(Lane *lane)
{
    size_t next = atomic_fetch_add(&lane->next, 1);
    return next < lane->files.len ? lane->files.items[next] : NULL;
}

/* Fills a batch until it is large or old enough. False if no files are left. */
static bool fill(CrewRun *run, unsigned worker, Intake *intake, Batch *batch)
{
    int64_t due_ms = clock_steady_ms() + COMMIT_INTERVAL_MS;
    while (batch_memory_bytes(batch) < run->batch_bytes && clock_steady_ms() < due_ms) {
        const ListedFile *file = take_file(&run->light);
        if (!file && worker < HEAVY_WORKERS)
            file = take_file(&run->heavy);
        if (!file || is_stopped(run))
            return false;
        Error cause;
        if (!(run->of_update && yield_to_urgent(run, file)) &&
            !intake_add(intake, file, batch, run->cancel, &cause)) {
            fail(run, &cause);
            return false;
        }
        if (run->of_update)
            progress_file_done(&run->crew->progress, file->size_bytes);
    }
    return true;
}

static void work(void *context, unsigned worker)
{
    CrewRun *run = context;
    Snapshot *snapshot = store_snapshot(run->crew->store);
    Repository *repository = repository_retain(snapshot_repository(snapshot));
    snapshot_release(snapshot);
    Intake *intake = intake_new(run->root, repository, run->crew->tree.settings, run->ctags);
    for (bool more = true; more;) {
        Batch *batch = batch_new();
        more = fill(run, worker, intake, batch);
        if (!is_stopped(run))
            commit(run, batch);
        batch_free(batch);
    }
    intake_free(intake);
    repository_release(repository);
}

static size_t batch_bytes_for(unsigned workers)
{
    size_t share = ALL_BATCHES_BYTES / workers;
    if (share < SMALLEST_BATCH_BYTES)
        return SMALLEST_BATCH_BYTES;
    return share < LARGEST_BATCH_BYTES ? share : LARGEST_BATCH_BYTES;
}

static void announce(Crew *crew, const FileQueue *files)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < files->len; i++)
        bytes += files->items[i]->size_bytes;
    progress_add_work(&crew->progress, files->len, bytes);
}

bool crew_index(Crew *crew, const FileQueue *files, bool of_update, const Cancel *cancel,
                Error *error)
{
    if (files->len == 0)
        return true;
    if (of_update)
        announce(crew, files);
    size_t useful = files->len / FILES_PER_WORKER + 1;
    unsigned jobs = crew->tree.settings->jobs;
    unsigned workers = useful < jobs ? (unsigned)useful : jobs;
    CrewRun run = {.crew = crew,
                   .of_update = of_update,
                   .cancel = cancel,
                   .ctags = need_ctags(crew, error),
                   .series = atomic_fetch_add(&crew->series, 1) + 1,
                   .batch_bytes = batch_bytes_for(workers),
                   .error = error};
    if (!run.ctags)
        return false;
    run.mark = (CtagsMark){crew->installation, ctags_version(run.ctags)};
    run.root = open(crew->tree.root.ptr, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (run.root < 0)
        return error_errno(error, "cannot read %s", crew->tree.root.ptr);
    for (size_t i = 0; i < files->len; i++) {
        bool is_heavy = files->items[i]->size_bytes > ALL_LIGHT_FILES_BYTES / workers;
        vec_push(is_heavy ? &run.heavy.files : &run.light.files, files->items[i]);
    }
    pool_run(workers, work, &run);
    vec_free(&run.light.files);
    vec_free(&run.heavy.files);
    close(run.root);
    if (!of_update)
        atomic_store(&crew->hurried, true);
    return cancel_requested(cancel) ? error_set(error, "cancelled") : !atomic_load(&run.failed);
}

void crew_remove(Crew *crew, const Strs *paths)
{
    if (paths->len == 0)
        return;
    store_commit(crew->store, &(StoreChange){.removed = *paths}, NULL);
    progress_tell(&crew->progress);
}
