#include "store/store.h"

#include "base/file_io.h"
#include "base/memory.h"
#include "base/path.h"
#include "store/bytes.h"
#include "store/edit.h"
#include "store/folder.h"
#include "store/manifest.h"
#include "store/merge.h"

#include <errno.h>
#include <sys/file.h>
#include <unistd.h>

struct Store {
    Arena arena;
    Str folder;
    atomic_int turn; /* the update lock, or -1 */

    pthread_mutex_t writing; /* guards `ids`, and is held by whoever replaces the snapshot */
    ManifestIds ids;

    pthread_mutex_t reading; /* guards the rest, and is never held for long */
    Snapshot *snapshot;
    StoreState state;
};

/* A segment that no manifest names yet. */
typedef struct {
    uint64_t id;
    int file;
    bool on_disk;
    Segment *segment;
} Fresh;

typedef struct {
    Store *store;
    const Cancel *cancel;
    Parts groups[MERGE_GROUPS_MAX];
    unsigned count;
    atomic_uint next;
} Compaction;

static void publish(Store *store, Snapshot *snapshot)
{
    pthread_mutex_lock(&store->reading);
    Snapshot *old = store->snapshot;
    store->snapshot = snapshot;
    store->state.generation++;
    pthread_mutex_unlock(&store->reading);
    snapshot_release(old);
}

static void note_loss(Store *store, const char *cause)
{
    pthread_mutex_lock(&store->reading);
    store->state.losses++;
    if (!store->state.detached)
        error_set(&store->state.notice, "rebuilding the index: %s", cause);
    pthread_mutex_unlock(&store->reading);
}

static void detach(Store *store, const char *cause)
{
    pthread_mutex_lock(&store->reading);
    if (!store->state.detached)
        error_set(&store->state.notice, "cannot keep the index in %s: %s", store->folder.ptr,
                  cause);
    store->state.detached = true;
    pthread_mutex_unlock(&store->reading);
}

StoreState store_state(Store *store)
{
    pthread_mutex_lock(&store->reading);
    StoreState state = store->state;
    pthread_mutex_unlock(&store->reading);
    return state;
}

Snapshot *store_snapshot(Store *store)
{
    pthread_mutex_lock(&store->reading);
    Snapshot *snapshot = snapshot_retain(store->snapshot);
    pthread_mutex_unlock(&store->reading);
    return snapshot;
}

Snapshot *store_checked_snapshot(Store *store)
{
    Snapshot *snapshot = store_snapshot(store);
    Arena arena = {0};
    struct stat status;
    vec_each (Part, part, &snapshot->parts)
        if (stat(manifest_segment_path(&arena, store->folder, part->segment->id).ptr, &status) == 0)
            segment_notice_change(part->segment, &status);
    arena_free(&arena);
    return snapshot;
}

SnapshotSummary store_summary(Store *store)
{
    Snapshot *snapshot = store_snapshot(store);
    SnapshotSummary summary = snapshot_summary(snapshot);
    snapshot_release(snapshot);
    return summary;
}

/* Takes up the manifest if it is a new one. A merge elsewhere may delete a segment between the
 * reading and the opening, so a loss counts only if the manifest has not changed meanwhile. */
static ManifestState load(Store *store)
{
    Buffer bytes = {0};
    ManifestIds ids = {0};
    ManifestState state = manifest_read(store->folder, store->ids.recipe, &bytes, &ids);
    while (state == MANIFEST_SOUND && ids.commit != store->ids.commit &&
           (ids.birth == store->ids.birth || !store->ids.birth)) {
        bool lost = false;
        ManifestIds opened = ids;
        Snapshot *snapshot = manifest_open(store->folder, bytes_of(&bytes), store->snapshot, &lost);
        if (lost)
            state = manifest_read(store->folder, store->ids.recipe, &bytes, &ids);
        if (state != MANIFEST_SOUND || ids.commit != opened.commit) {
            snapshot_release(snapshot);
            continue;
        }
        if (lost)
            note_loss(store, "a part of it was damaged");
        store->ids = ids;
        publish(store, snapshot);
    }
    if (store->ids.birth && (state != MANIFEST_SOUND || ids.birth != store->ids.birth))
        detach(store, "it was deleted or replaced");
    vec_free(&bytes);
    return state;
}

Store *store_open(Str folder, Str root, uint64_t recipe, const ObjectId *revision)
{
    Store *store = memory_new(1, sizeof *store);
    store->folder = arena_str(&store->arena, folder);
    store->turn = -1;
    store->ids.recipe = recipe;
    store->snapshot = snapshot_new(root, folder);
    store->snapshot->revision = *revision;
    pthread_mutex_init(&store->writing, NULL);
    pthread_mutex_init(&store->reading, NULL);
    store->state.detached = folder.len == 0;
    if (store->state.detached)
        error_set(&store->state.notice, "cannot keep the index: set WEND_INDEX_DIR or HOME");
    ManifestState state = store->state.detached ? MANIFEST_ABSENT : load(store);
    if (state == MANIFEST_DAMAGED)
        note_loss(store, "its manifest was damaged");
    if (state == MANIFEST_FOREIGN)
        note_loss(store, "it was made by another version of wend, or with other settings");
    return store;
}

void store_close(Store *store)
{
    store_end_turn(store);
    snapshot_release(store->snapshot);
    pthread_mutex_destroy(&store->writing);
    pthread_mutex_destroy(&store->reading);
    arena_free(&store->arena);
    free(store);
}

void store_refresh(Store *store)
{
    snapshot_release(store_checked_snapshot(store));
    pthread_mutex_lock(&store->writing);
    if (!store_state(store).detached)
        load(store);
    pthread_mutex_unlock(&store->writing);
}

/* Makes sure of the folder, but does not bring back an index that has been deleted. */
static bool can_write(Store *store)
{
    store_refresh(store);
    if (!store_state(store).detached && !path_make_folders(store->folder, NULL))
        detach(store, strerror(errno));
    return !store_state(store).detached;
}

static bool create_fresh(Store *store, Fresh *fresh, Error *error)
{
    *fresh = (Fresh){.id = folder_draw_id(), .on_disk = can_write(store)};
    fresh->file =
        fresh->on_disk ? folder_create_segment(store->folder, fresh->id) : file_io_open_nameless();
    return fresh->file >= 0 || error_set(error, "%s", strerror(errno));
}

static bool finish_fresh(Fresh *fresh, Draft *draft, Error *error)
{
    if (!draft_finish(draft, error))
        return false;
    fresh->segment = segment_open(fresh->file, fresh->id);
    return fresh->segment || error_set(error, "cannot map a segment into memory");
}

static void close_fresh(Store *store, Fresh *fresh, bool in_manifest)
{
    if (fresh->file >= 0) {
        /* The mapping would keep the lock alive. */
        flock(fresh->file, LOCK_UN);
        close(fresh->file);
    }
    if (fresh->on_disk && !in_manifest)
        folder_delete_segment(store->folder, fresh->id);
    segment_release(fresh->segment);
}

/* A copy of `snapshot` without the parts that are damaged or wholly hidden. */
static Snapshot *copy_useful_parts(Store *store, const Snapshot *snapshot)
{
    Snapshot *copy = snapshot_new_after(snapshot);
    copy->complete = snapshot->complete;
    copy->ctags = snapshot->ctags;
    vec_each (Part, part, &snapshot->parts) {
        if (segment_is_damaged(part->segment)) {
            note_loss(store, "a part of it was damaged");
            copy->complete = false;
        } else if (part->hidden_count < part_file_count(part)) {
            snapshot_add_part(copy, part->segment, part->hidden);
        }
    }
    return copy;
}

/* The caller holds the commit lock. */
static bool save(Store *store, const Snapshot *snapshot, const Fresh *fresh)
{
    ManifestIds ids = store->ids;
    ids.commit = folder_draw_id();
    ids.birth = ids.birth ? ids.birth : ids.commit;
    if (fresh->segment && !folder_has_segment(store->folder, fresh->id)) {
        detach(store, "it was deleted or replaced");
        return false;
    }
    if (!manifest_write(store->folder, ids, snapshot)) {
        detach(store, strerror(errno));
        return false;
    }
    store->ids = ids;
    folder_sweep(store->folder, snapshot);
    if (store->turn >= 0)
        folder_note_progress(store->folder);
    return true;
}

/* Publishes the edited snapshot, and ends the life of `fresh`. */
static void commit_edit(Store *store, Edit *edit, const void *context, Fresh *fresh)
{
    int lock = -1;
    if (can_write(store) && (lock = folder_lock(store->folder, LOCK_COMMIT)) < 0)
        detach(store, strerror(errno));
    pthread_mutex_lock(&store->writing);
    if (!store_state(store).detached)
        load(store);
    bool saved = false;
    Snapshot *edited = copy_useful_parts(store, store->snapshot);
    if (edit(edited, context, fresh->segment)) {
        Snapshot *next = copy_useful_parts(store, edited);
        saved = !store_state(store).detached && save(store, next, fresh) &&
                snapshot_find_part(next, fresh->id);
        publish(store, next);
    }
    snapshot_release(edited);
    pthread_mutex_unlock(&store->writing);
    close_fresh(store, fresh, saved);
    if (lock >= 0)
        close(lock);
}

static bool write_batch(Store *store, Batch *batch, Fresh *fresh, Error *error)
{
    Error cause;
    if (create_fresh(store, fresh, &cause)) {
        Draft *draft = draft_new(fresh->file);
        batch_write(batch, draft);
        if (finish_fresh(fresh, draft, &cause))
            return true;
    }
    close_fresh(store, fresh, false);
    if (!fresh->on_disk)
        return error_set(error, "cannot hold the index in memory: %s", cause.message);
    detach(store, cause.message);
    return write_batch(store, batch, fresh, error);
}

bool store_commit(Store *store, const StoreChange *change, Error *error)
{
    Fresh fresh = {.file = -1};
    if (change->added && batch_file_count(change->added) > 0 &&
        !write_batch(store, change->added, &fresh, error))
        return false;
    if (fresh.segment)
        fresh.segment->series = change->series;
    commit_edit(store, edit_apply_change, change, &fresh);
    return true;
}

void store_borrow(Store *store, Store *lender, const Snapshot *lent, const FileIds *hidden)
{
    Loan loan = {lent, hidden, lender->folder, can_write(store) ? store->folder : (Str){0}};
    commit_edit(store, edit_apply_loan, &loan, &(Fresh){.file = -1});
}

void store_note_ctags(Store *store, CtagsMark ctags)
{
    CtagsMark before = store_summary(store).ctags;
    if (ctags.version != before.version)
        note_loss(store, "it was made with another version of ctags");
    if (ctags.version != before.version || ctags.installation != before.installation)
        commit_edit(store, edit_apply_ctags, &ctags, &(Fresh){.file = -1});
}

bool store_drop_damage(Store *store)
{
    return store_summary(store).damaged && store_commit(store, &(StoreChange){0}, NULL);
}

static void merge_parts(Store *store, const Parts *parts, const Cancel *cancel)
{
    Fresh fresh;
    if (!create_fresh(store, &fresh, NULL))
        return;
    Draft *draft = draft_new(fresh.file);
    bool merged = merge_write(parts, draft, cancel);
    if (!merged)
        draft_abandon(draft);
    if (merged && finish_fresh(&fresh, draft, NULL))
        commit_edit(store, edit_apply_merge, parts, &fresh);
    else
        close_fresh(store, &fresh, false);
}

static void merge_groups(void *context, unsigned worker)
{
    (void)worker;
    Compaction *compaction = context;
    for (unsigned next; (next = atomic_fetch_add(&compaction->next, 1)) < compaction->count;) {
        merge_parts(compaction->store, &compaction->groups[next], compaction->cancel);
        vec_free(&compaction->groups[next]);
    }
}

void store_compact(Store *store, uint64_t largest_bytes, unsigned threads, const Cancel *cancel)
{
    Snapshot *snapshot = store_snapshot(store);
    Compaction compaction = {.store = store, .cancel = cancel};
    compaction.count = merge_choose(snapshot, largest_bytes, threads, compaction.groups);
    pool_run(compaction.count, merge_groups, &compaction);
    snapshot_release(snapshot);
}

void store_sweep(Store *store)
{
    int lock = store_state(store).detached ? -1 : folder_lock(store->folder, LOCK_COMMIT);
    if (lock < 0)
        return;
    pthread_mutex_lock(&store->writing);
    load(store);
    if (!store_state(store).detached)
        folder_sweep(store->folder, store->snapshot);
    pthread_mutex_unlock(&store->writing);
    close(lock);
}

bool store_take_turn(Store *store)
{
    if (!can_write(store))
        return true;
    store->turn = folder_lock(store->folder, LOCK_UPDATE);
    if (store->turn >= 0)
        folder_note_progress(store->folder);
    else if (errno == EWOULDBLOCK && !folder_update_has_stalled(store->folder))
        return false;
    store_refresh(store);
    return true;
}

bool store_has_turn(Store *store)
{
    return store->turn >= 0 && !store_state(store).detached;
}

void store_end_turn(Store *store)
{
    if (store->turn >= 0)
        close(store->turn);
    store->turn = -1;
}
