/* How far an update has come, and telling the listener. For index/ alone; any thread may call. */
#ifndef WEND_INDEX_PROGRESS_H
#define WEND_INDEX_PROGRESS_H

#include "index/indexer.h"
#include "store/store.h"

typedef struct {
    Store *store;

    pthread_mutex_t telling; /* guards the next two, and is held during a call */
    IndexListener *listener;
    void *context;

    pthread_mutex_t mutex; /* guards the rest */
    IndexProgress shown;
    uint64_t work_done; /* in bytes, with a charge for each file */
    uint64_t work_total;
    int64_t start_ms;
    int64_t told_ms;
    bool files_waiting;
    Error warning;
} Progress;

void progress_init(Progress *progress, Store *store);
void progress_destroy(Progress *progress);
void progress_listen(Progress *progress, IndexListener *listener, void *context);
IndexProgress progress_now(Progress *progress);

/* An update is busy from the first of these to the second. `failure` is NULL if all went well. */
void progress_begin(Progress *progress);
void progress_end(Progress *progress, const Error *failure);

/* Replaces what is shown as the notice when the store has none. It may be empty. */
void progress_warn(Progress *progress, const Error *warning);

void progress_add_work(Progress *progress, size_t files, uint64_t bytes);
void progress_file_done(Progress *progress, uint64_t bytes);

/* The index has every file that was added as work. */
void progress_work_committed(Progress *progress);

/* The listener, with a Progress for its context, that shows another update's figures to that one's.
 */
IndexListener progress_relay;

/* Calls the listener now. */
void progress_tell(Progress *progress);

#endif
