#include "index/update.h"

#include "base/clock.h"
#include "base/map.h"
#include "base/memory.h"
#include "base/path.h"
#include "index/ignored.h"
#include "index/revision.h"
#include "tags/scratch.h"

enum {
    TURN_POLL_MS = 25,
    ATTEMPTS = 3,
    QUICK_MERGE_BYTES = 2 * 1024 * 1024,
};

/* What an update has to do. */
typedef struct {
    FileQueue changed;
    Strs removed;
    Strs ignored; /* in the index for an #include's sake, so not in the listing */
} Plan;

static void plan_free(Plan *plan)
{
    vec_free(&plan->changed);
    vec_free(&plan->removed);
    vec_free(&plan->ignored);
}

static int compare_by_need(const void *left, const void *right)
{
    const ListedFile *a = *(const ListedFile *const *)left;
    const ListedFile *b = *(const ListedFile *const *)right;
    int by_size = (a->size_bytes > LARGE_FILE_BYTES) - (b->size_bytes > LARGE_FILE_BYTES);
    return by_size != 0 ? by_size : str_compare(a->path, b->path);
}

static Plan plan_tree(Crew *crew, const Snapshot *snapshot, const Listing *listing)
{
    const ListedFiles *files = &listing->files;
    Plan plan = {0};
    Map by_path = listing_by_path(listing);
    bool *current = memory_new(files->len, sizeof *current);
    for (FileId entry = 0; entry < snapshot_file_limit(snapshot); entry++) {
        if (!snapshot_file_is_live(snapshot, entry))
            continue;
        FileInfo info = snapshot_file(snapshot, entry);
        const ListedFile *file = map_get(&by_path, str_hash(info.path, 0));
        if (file)
            current[file - files->items] = crew_is_current(crew, snapshot, entry, file);
        else if (info.flags & FILE_IGNORED)
            vec_push(&plan.ignored, info.path);
        else
            vec_push(&plan.removed, info.path);
    }
    /* Git can list a path twice, and the map has only one of them. */
    vec_each (ListedFile, file, files)
        if (!current[file - files->items] && map_get(&by_path, str_hash(file->path, 0)) == file)
            vec_push(&plan.changed, file);
    vec_sort(&plan.changed, compare_by_need);
    free(current);
    map_free(&by_path);
    return plan;
}

typedef enum {
    PATHS_URGENT,  /* the user is waiting for them */
    PATHS_IGNORED, /* an update wants them though git ignores them */
} PathsKind;

static bool update_paths(Crew *crew, const Strs *paths, PathsKind kind, const Cancel *cancel,
                         Error *error)
{
    if (paths->len == 0)
        return true;
    Listing listing = {0};
    listing_add_paths(&listing, &crew->tree, paths);
    Map by_path = listing_by_path(&listing);
    Snapshot *snapshot = store_snapshot(crew->store);
    Plan plan = {0};
    vec_each (const Str, path, paths)
        if (!map_get(&by_path, str_hash(*path, 0)) &&
            snapshot_find_file(snapshot, *path) != FILE_NONE)
            vec_push(&plan.removed, *path);
    vec_each (ListedFile, file, &listing.files) {
        FileId entry = snapshot_find_file(snapshot, file->path);
        file->ignored = kind == PATHS_IGNORED ||
                        (entry != FILE_NONE && snapshot_file(snapshot, entry).flags & FILE_IGNORED);
        if (map_get(&by_path, str_hash(file->path, 0)) == file &&
            !crew_is_current(crew, snapshot, entry, file))
            vec_push(&plan.changed, file);
    }
    crew_remove(crew, &plan.removed);
    bool done = crew_index(crew, &plan.changed, kind == PATHS_IGNORED, cancel, error);
    if (kind == PATHS_URGENT && plan.changed.len > 0)
        store_compact(crew->store, QUICK_MERGE_BYTES, 1, cancel);
    plan_free(&plan);
    snapshot_release(snapshot);
    map_free(&by_path);
    listing_free(&listing);
    return done;
}

bool update_files(Crew *crew, const Strs *paths, const Cancel *cancel, Error *error)
{
    if (crew->revision.digits[0])
        return true;
    uint64_t generation = store_state(crew->store).generation;
    store_refresh(crew->store);
    bool done = update_paths(crew, paths, PATHS_URGENT, cancel, error);
    if (store_state(crew->store).generation != generation)
        progress_tell(&crew->progress);
    return done;
}

/* Indexes those of `all` ignored files that #includes need, round by round since they include each
 * other, and then removes those of `indexed` that none needs any more. */
static bool update_ignored(Crew *crew, const Strs *all, const Strs *indexed, const Cancel *cancel,
                           Error *error)
{
    Strs paths = {0};
    Ignored *ignored = ignored_new(all);
    bool done = true;
    for (bool more = true; more && done;) {
        Snapshot *snapshot = store_snapshot(crew->store);
        paths.len = 0;
        ignored_find_needed(ignored, snapshot, &paths);
        snapshot_release(snapshot);
        more = paths.len > 0;
        done = update_paths(crew, &paths, PATHS_IGNORED, cancel, error);
    }
    paths.len = 0;
    vec_each (const Str, path, indexed)
        if (done && !ignored_is_needed(ignored, *path))
            vec_push(&paths, *path);
    crew_remove(crew, &paths);
    ignored_free(ignored);
    vec_free(&paths);
    return done;
}

/* An answer may lack the rows of a folder that cannot be read, so the user is told of it. */
static void warn_of_folders(Crew *crew, const Listing *listing)
{
    const ListedFile *first = NULL;
    size_t count = 0;
    vec_each (const ListedFile, file, &listing->files) {
        count += file->is_folder;
        if (file->is_folder && (!first || str_compare(file->path, first->path) < 0))
            first = file;
    }
    Error warning = {0};
    if (count == 1)
        error_set(&warning, "cannot read the folder %s: %s", first->path.ptr, first->problem);
    else if (count > 1)
        error_set(&warning, "cannot read %zu folders, such as %s: %s; see --status", count,
                  first->path.ptr, first->problem);
    progress_warn(&crew->progress, &warning);
}

static bool update_once(Crew *crew, const Cancel *cancel, Error *error)
{
    if (crew->revision.digits[0])
        return store_summary(crew->store).complete || revision_index(crew, cancel, error);
    Listing listing = {0};
    Strs ignored = {0};
    bool done = listing_read_with_ignored(&listing, &crew->tree, &ignored, cancel, error);
    if (done) {
        warn_of_folders(crew, &listing);
        Snapshot *snapshot = store_snapshot(crew->store);
        Plan plan = plan_tree(crew, snapshot, &listing);
        crew_remove(crew, &plan.removed);
        done = crew_index(crew, &plan.changed, true, cancel, error) &&
               update_ignored(crew, &ignored, &plan.ignored, cancel, error);
        plan_free(&plan);
        snapshot_release(snapshot);
    }
    vec_free(&ignored);
    listing_free(&listing);
    return done;
}

/* Asking ctags for its version takes longer than a small tree's whole check, so it is asked only
 * when its files have changed, or on request, since a wrapper script hides such a change. */
static void check_ctags(Store *store, UpdateReason reason)
{
    CtagsMark known = store_summary(store).ctags;
    uint64_t installation = ctags_installation();
    if (known.version == 0 || (installation == known.installation && reason != UPDATE_ON_REQUEST))
        return;
    Ctags *ctags = ctags_find(NULL);
    if (ctags)
        store_note_ctags(store, (CtagsMark){installation, ctags_version(ctags)});
    ctags_free(ctags);
}

/* Drops any segment that has turned out damaged. True if none has gone since `losses`. */
static bool is_intact(Store *store, unsigned losses)
{
    store_drop_damage(store);
    return store_state(store).losses == losses;
}

static bool update_until_intact(Crew *crew, const Cancel *cancel, Error *error)
{
    Store *store = crew->store;
    for (unsigned attempt = 0; attempt < ATTEMPTS; attempt++) {
        unsigned losses = store_state(store).losses;
        if (!update_once(crew, cancel, error))
            return false;
        if (!is_intact(store, losses))
            continue;
        if (!store_summary(store).complete)
            store_commit(store, &(StoreChange){.completes = true}, NULL);
        progress_work_committed(&crew->progress);
        /* A long merge is not worth doing twice, or for one process's memory. Any merge would copy
         * what a revision shares. */
        if (!crew->revision.digits[0])
            store_compact(store, store_has_turn(store) ? UINT64_MAX : QUICK_MERGE_BYTES,
                          crew->tree.settings->jobs, cancel);
        if (is_intact(store, losses))
            return true;
    }
    return error_set(error, "the index is damaged as fast as it is written");
}

/* Meanwhile the listener hears of what the other process commits. */
static bool wait_for_turn(Crew *crew, const Cancel *cancel, Error *error)
{
    for (uint64_t told = 0; !store_take_turn(crew->store); clock_sleep_ms(TURN_POLL_MS)) {
        if (cancel_requested(cancel))
            return error_set(error, "cancelled");
        uint64_t generation = store_state(crew->store).generation;
        if (generation != told)
            progress_tell(&crew->progress);
        told = generation;
    }
    return true;
}

bool update_tree(Crew *crew, UpdateReason reason, const Cancel *cancel, Error *error)
{
    if (!wait_for_turn(crew, cancel, error))
        return false;
    store_sweep(crew->store);
    scratch_sweep();
    check_ctags(crew->store, reason);
    bool done = update_until_intact(crew, cancel, error);
    store_end_turn(crew->store);
    return done;
}
