#include "index/progress.h"

#include "base/clock.h"

enum {
    TELLING_INTERVAL_MS = 100,
    WORK_PER_FILE = 8 * 1024,
    USUAL_WORK_PER_SECOND = 100 * 1024 * 1024,
    ALMOST_DONE_PERCENT = 99,
    MERGE_PERCENT = 10, /* what the closing merge adds to the time */
};

void progress_init(Progress *progress, Store *store)
{
    *progress = (Progress){.store = store};
    pthread_mutex_init(&progress->telling, NULL);
    pthread_mutex_init(&progress->mutex, NULL);
}

void progress_destroy(Progress *progress)
{
    pthread_mutex_destroy(&progress->telling);
    pthread_mutex_destroy(&progress->mutex);
}

void progress_listen(Progress *progress, IndexListener *listener, void *context)
{
    pthread_mutex_lock(&progress->telling);
    progress->listener = listener;
    progress->context = context;
    pthread_mutex_unlock(&progress->telling);
}

static void estimate(const Progress *progress, IndexProgress *now)
{
    if (!now->busy || progress->work_done == 0) {
        now->percent = now->complete ? 100 : 0;
        return;
    }
    double share = (double)progress->work_done / (double)progress->work_total;
    double seconds = (double)(clock_steady_ms() - progress->start_ms) / MS_PER_SECOND;
    /* The first files say little about the pace, so they are counted with a usual second. */
    double pace = (seconds + 1) / (double)(progress->work_done + USUAL_WORK_PER_SECOND);
    double seconds_left = pace * (double)progress->work_total * (1 - share + MERGE_PERCENT / 100.0);
    now->percent = (unsigned)(share * ALMOST_DONE_PERCENT);
    now->seconds_left = share < 1 ? (unsigned)seconds_left + 1 : 0;
}

IndexProgress progress_now(Progress *progress)
{
    StoreState state = store_state(progress->store);
    Snapshot *snapshot = store_checked_snapshot(progress->store);
    FileIds skipped = {0};
    snapshot_files_skipped(snapshot, &skipped);

    pthread_mutex_lock(&progress->mutex);
    IndexProgress now = progress->shown;
    now.complete = snapshot_summary(snapshot).complete && !progress->files_waiting;
    estimate(progress, &now);
    if (!now.failed)
        now.notice = state.notice.message[0] ? state.notice : progress->warning;
    pthread_mutex_unlock(&progress->mutex);

    now.files_skipped = skipped.len;
    now.generation = state.generation;
    vec_free(&skipped);
    snapshot_release(snapshot);
    return now;
}

void progress_tell(Progress *progress)
{
    pthread_mutex_lock(&progress->telling);
    if (progress->listener) {
        IndexProgress now = progress_now(progress);
        progress->listener(progress->context, &now);
    }
    pthread_mutex_unlock(&progress->telling);
}

void progress_begin(Progress *progress)
{
    pthread_mutex_lock(&progress->mutex);
    progress->shown = (IndexProgress){.busy = true};
    progress->work_done = progress->work_total = 0;
    pthread_mutex_unlock(&progress->mutex);
}

void progress_end(Progress *progress, const Error *failure)
{
    pthread_mutex_lock(&progress->mutex);
    progress->shown.busy = false;
    progress->shown.failed = failure != NULL;
    if (failure)
        progress->shown.notice = *failure;
    pthread_mutex_unlock(&progress->mutex);
    progress_tell(progress);
}

void progress_warn(Progress *progress, const Error *warning)
{
    pthread_mutex_lock(&progress->mutex);
    progress->warning = *warning;
    pthread_mutex_unlock(&progress->mutex);
}

void progress_add_work(Progress *progress, size_t files, uint64_t bytes)
{
    pthread_mutex_lock(&progress->mutex);
    if (progress->work_total == 0)
        progress->start_ms = clock_steady_ms();
    progress->shown.files_total += files;
    progress->work_total += bytes + (uint64_t)files * WORK_PER_FILE;
    progress->files_waiting = true;
    pthread_mutex_unlock(&progress->mutex);
}

void progress_file_done(Progress *progress, uint64_t bytes)
{
    int64_t now_ms = clock_steady_ms();
    pthread_mutex_lock(&progress->mutex);
    progress->shown.files_done++;
    progress->work_done += bytes + WORK_PER_FILE;
    bool due = now_ms - progress->told_ms >= TELLING_INTERVAL_MS;
    if (due)
        progress->told_ms = now_ms;
    pthread_mutex_unlock(&progress->mutex);
    if (due)
        progress_tell(progress);
}

void progress_work_committed(Progress *progress)
{
    pthread_mutex_lock(&progress->mutex);
    progress->files_waiting = false;
    pthread_mutex_unlock(&progress->mutex);
}

void progress_relay(void *context, const IndexProgress *other)
{
    Progress *progress = context;
    pthread_mutex_lock(&progress->telling);
    if (progress->listener)
        progress->listener(progress->context, other);
    pthread_mutex_unlock(&progress->telling);
}
