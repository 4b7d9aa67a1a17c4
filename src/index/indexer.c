#include "index/indexer.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/path.h"
#include "index/catalog.h"
#include "index/headers.h"
#include "index/hurry.h"
#include "index/intake.h"
#include "index/update.h"

#include <sys/resource.h>

enum { BACKGROUND_NICENESS = 10, LOCK_POLL_MS = 5 };

struct Indexer {
    Arena arena;
    IndexerOptions options;
    Str folder;
    Crew crew;

    pthread_mutex_t updating; /* held for a whole update */

    pthread_mutex_t hurrying; /* guards the next three */
    Map hurried_includes; /* the lists of #includes whose files have been indexed, by their hash */
    Listing unindexed;    /* the tree as it was when it was first hurried */
    bool listed;

    pthread_mutex_t starting; /* guards the next two */
    pthread_t background;
    bool joinable;
    atomic_bool running;
    Cancel closing;
};

Indexer *indexer_open(const IndexerOptions *options, Error *error)
{
    if (!path_is_absolute(options->root)) {
        error_set(error, "%.*s is not an absolute path", STR_ARG(options->root));
        return NULL;
    }
    Indexer *indexer = memory_new(1, sizeof *indexer);
    Arena *arena = &indexer->arena;
    Crew *crew = &indexer->crew;
    indexer->folder = catalog_folder(arena, options->index_dir, options->root);
    indexer->options = *options;
    indexer->options.root = arena_str(arena, options->root);
    indexer->options.start = arena_str(arena, options->start);
    indexer->options.index_dir = arena_str(arena, options->index_dir);
    crew->revision = options->revision;
    crew->tree = (Tree){.root = indexer->options.root,
                        .start = indexer->options.start,
                        .own_folder = path_parent(indexer->folder),
                        .settings = options->settings};
    /* Where indexes lie in the very root, only the folder of this one can be left out. */
    if (str_equal(crew->tree.own_folder, options->root))
        crew->tree.own_folder = indexer->folder;
    if (options->revision.digits[0] && indexer->folder.len > 0)
        indexer->folder =
            catalog_revision_folder(arena, indexer->folder, &options->revision, options->settings);
    crew->store = store_open(indexer->folder, options->root, intake_recipe(options->settings),
                             &options->revision);
    progress_init(&crew->progress, crew->store);
    pthread_mutex_init(&crew->finding, NULL);
    pthread_mutex_init(&indexer->updating, NULL);
    pthread_mutex_init(&indexer->hurrying, NULL);
    pthread_mutex_init(&indexer->starting, NULL);
    if (indexer->folder.len > 0)
        catalog_note_use(indexer->folder);
    return indexer;
}

Indexer *indexer_open_sibling(const Indexer *indexer, const ObjectId *revision)
{
    IndexerOptions options = indexer->options;
    options.revision = *revision;
    return indexer_open(&options, NULL);
}

void indexer_close(Indexer *indexer)
{
    if (!indexer)
        return;
    cancel_request(&indexer->closing);
    if (indexer->joinable)
        pthread_join(indexer->background, NULL);
    listing_free(&indexer->unindexed);
    map_free(&indexer->hurried_includes);
    ctags_free(indexer->crew.ctags);
    progress_destroy(&indexer->crew.progress);
    store_close(indexer->crew.store);
    pthread_mutex_destroy(&indexer->crew.finding);
    pthread_mutex_destroy(&indexer->updating);
    pthread_mutex_destroy(&indexer->hurrying);
    pthread_mutex_destroy(&indexer->starting);
    arena_free(&indexer->arena);
    free(indexer);
}

void indexer_listen(Indexer *indexer, IndexListener *listener, void *context)
{
    progress_listen(&indexer->crew.progress, listener, context);
}

Snapshot *indexer_snapshot(Indexer *indexer)
{
    return store_checked_snapshot(indexer->crew.store);
}

IndexProgress indexer_progress(Indexer *indexer)
{
    return progress_now(&indexer->crew.progress);
}

bool indexer_has_index(Indexer *indexer)
{
    return store_summary(indexer->crew.store).complete;
}

static int compare_by_path(const void *left, const void *right)
{
    return str_compare(((const SkippedFile *)left)->path, ((const SkippedFile *)right)->path);
}

static void list_skipped(const Snapshot *snapshot, Arena *arena, IndexStatus *status)
{
    FileIds files = {0};
    snapshot_files_skipped(snapshot, &files);
    SkippedFile *skipped = arena_new(arena, SkippedFile, files.len);
    for (size_t i = 0; i < files.len; i++) {
        skipped[i].path = arena_str(arena, snapshot_file(snapshot, files.items[i]).path);
        skipped[i].reason = arena_str(arena, snapshot_skip_reason(snapshot, files.items[i]));
    }
    if (files.len > 1)
        qsort(skipped, files.len, sizeof *skipped, compare_by_path);
    status->skipped = skipped;
    status->skipped_count = files.len;
    vec_free(&files);
}

IndexStatus indexer_status(Indexer *indexer, Arena *arena)
{
    Snapshot *snapshot = indexer_snapshot(indexer);
    SnapshotSummary summary = snapshot_summary(snapshot);
    IndexStatus status = {.folder = arena_str(arena, indexer->folder),
                          .exists = summary.complete || summary.segments > 0,
                          .complete = summary.complete,
                          .index_bytes = summary.index_bytes,
                          .segments = summary.segments};
    for (FileId file = 0; file < snapshot_file_limit(snapshot); file++) {
        FileInfo info = snapshot_file(snapshot, file);
        if (!snapshot_file_is_live(snapshot, file) || info.flags & FILE_SKIPPED)
            continue;
        status.files++;
        status.source_bytes += info.size_bytes;
        status.definitions += info.definitions;
    }
    list_skipped(snapshot, arena, &status);
    snapshot_release(snapshot);
    return status;
}

static bool lock_unless_cancelled(pthread_mutex_t *mutex, const Cancel *cancel, Error *error)
{
    for (; pthread_mutex_trylock(mutex) != 0; clock_sleep_ms(LOCK_POLL_MS))
        if (cancel_requested(cancel))
            return error_set(error, "cancelled");
    return true;
}

/* The work tree's index, for a revision's to borrow from. If there is none it is built first, so
 * that the next revision can borrow from it too. */
static Indexer *open_lender(Indexer *indexer, const Cancel *cancel)
{
    Indexer *lender = indexer_open_sibling(indexer, &(ObjectId){0});
    indexer_listen(lender, progress_relay, &indexer->crew.progress);
    if (!indexer_has_index(lender))
        indexer_update(lender, UPDATE_FOR_QUERY, cancel, NULL);
    return lender;
}

static bool update(Indexer *indexer, UpdateReason reason, const Cancel *cancel, Error *error)
{
    Crew *crew = &indexer->crew;
    if (!lock_unless_cancelled(&indexer->updating, cancel, error))
        return false;
    progress_begin(&crew->progress);
    uint64_t generation = store_state(crew->store).generation;
    Error cause;
    Indexer *lender = crew->revision.digits[0] && !indexer_has_index(indexer)
                          ? open_lender(indexer, cancel)
                          : NULL;
    crew->lender = lender ? lender->crew.store : NULL;
    bool done = update_tree(crew, reason, cancel, &cause);
    indexer_close(lender);
    StoreState state = store_state(crew->store);
    if (done && !state.detached && indexer->options.pin)
        catalog_pin(indexer->folder);
    if (done && !state.detached && (reason != UPDATE_FOR_QUERY || state.generation != generation))
        catalog_expire(indexer->folder, crew->tree.settings);
    if (reason == UPDATE_IN_BACKGROUND)
        atomic_store(&indexer->running, false);
    progress_end(&crew->progress, done || cancel_requested(cancel) ? NULL : &cause);
    pthread_mutex_unlock(&indexer->updating);
    return done || error_set(error, "%s", cause.message);
}

bool indexer_update(Indexer *indexer, UpdateReason reason, const Cancel *cancel, Error *error)
{
    if (!update(indexer, reason, cancel, error))
        return false;
    StoreState state = store_state(indexer->crew.store);
    return reason != UPDATE_ON_REQUEST || !state.detached ||
           error_set(error, "%s", state.notice.message);
}

bool indexer_found_damage(Indexer *indexer, const Snapshot *snapshot)
{
    if (!snapshot_summary(snapshot).damaged)
        return false;
    if (store_drop_damage(indexer->crew.store))
        progress_tell(&indexer->crew.progress);
    return true;
}

static void *update_at_low_priority(void *argument)
{
    Indexer *indexer = argument;
#ifdef HAVE_LINUX
    /* Here this affects the calling thread alone, and the threads and processes that it starts. */
    if (getpriority(PRIO_PROCESS, 0) < BACKGROUND_NICENESS)
        setpriority(PRIO_PROCESS, 0, BACKGROUND_NICENESS);
#endif
    update(indexer, UPDATE_IN_BACKGROUND, &indexer->closing, NULL);
    return NULL;
}

void indexer_update_in_background(Indexer *indexer)
{
    pthread_mutex_lock(&indexer->starting);
    if (!atomic_exchange(&indexer->running, true)) {
        if (indexer->joinable)
            pthread_join(indexer->background, NULL);
        progress_begin(&indexer->crew.progress);
        indexer->joinable =
            pool_start_thread(&indexer->background, update_at_low_priority, indexer);
        if (!indexer->joinable) {
            atomic_store(&indexer->running, false);
            progress_end(&indexer->crew.progress, &(Error){"cannot start a thread to index"});
        }
    }
    pthread_mutex_unlock(&indexer->starting);
}

bool indexer_check_files(Indexer *indexer, const Str *paths, size_t count, const Cancel *cancel,
                         Error *error)
{
    Strs list = {(Str *)paths, count, count};
    atomic_fetch_add(&indexer->crew.urgent_count, 1);
    bool done = update_files(&indexer->crew, &list, cancel, error);
    atomic_fetch_sub(&indexer->crew.urgent_count, 1);
    return done || cancel_requested(cancel);
}

/* The listing is made once, and is not changed while the indexer lives. */
static bool list_for_hurry(Indexer *indexer, const Cancel *cancel, Error *error)
{
    if (!lock_unless_cancelled(&indexer->hurrying, cancel, error))
        return false;
    if (!indexer->listed) {
        listing_free(&indexer->unindexed);
        indexer->listed = listing_read(&indexer->unindexed, &indexer->crew.tree, cancel, error);
    }
    bool listed = indexer->listed;
    pthread_mutex_unlock(&indexer->hurrying);
    return listed;
}

bool indexer_hurry_name(Indexer *indexer, Str name, HurryExtent extent, const Cancel *cancel,
                        Error *error)
{
    if (name.len == 0 || indexer_has_index(indexer) || indexer->crew.revision.digits[0])
        return true;
    atomic_fetch_add(&indexer->crew.urgent_count, 1);
    bool done = list_for_hurry(indexer, cancel, error) &&
                hurry_name(&indexer->crew, &indexer->unindexed.files, name, extent, cancel, error);
    atomic_fetch_sub(&indexer->crew.urgent_count, 1);
    return done || cancel_requested(cancel);
}

static bool hurry_includes_once(Indexer *indexer, Str path, const Includes *includes,
                                const Cancel *cancel, Error *error)
{
    uint64_t key = str_hash(path, 0);
    vec_each (const Include, include, includes)
        key = str_hash(include->path, key);
    pthread_mutex_lock(&indexer->hurrying);
    bool is_done = map_get(&indexer->hurried_includes, key) != NULL;
    pthread_mutex_unlock(&indexer->hurrying);
    if (!is_done &&
        !headers_hurry(&indexer->crew, &indexer->unindexed, path, includes, cancel, error))
        return false;
    pthread_mutex_lock(&indexer->hurrying);
    map_put(&indexer->hurried_includes, key, indexer);
    pthread_mutex_unlock(&indexer->hurrying);
    return true;
}

bool indexer_hurry_includes(Indexer *indexer, Str path, const Includes *includes,
                            const Cancel *cancel, Error *error)
{
    if (includes->len == 0 || indexer_has_index(indexer) || indexer->crew.revision.digits[0])
        return true;
    atomic_fetch_add(&indexer->crew.urgent_count, 1);
    bool done = list_for_hurry(indexer, cancel, error) &&
                hurry_includes_once(indexer, path, includes, cancel, error);
    atomic_fetch_sub(&indexer->crew.urgent_count, 1);
    return done || cancel_requested(cancel);
}

bool indexer_hurry_file(Indexer *indexer, Str base_name, const Cancel *cancel, Error *error)
{
    if (!list_for_hurry(indexer, cancel, error))
        return cancel_requested(cancel);
    Strs paths = {0};
    vec_each (const ListedFile, file, &indexer->unindexed.files)
        if (path_ends_in(file->path, base_name))
            vec_push(&paths, file->path);
    bool done = indexer_check_files(indexer, paths.items, paths.len, cancel, error);
    vec_free(&paths);
    return done;
}
