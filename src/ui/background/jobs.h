/* Work that runs on other threads, so that a key never waits for it. */
#ifndef WEND_UI_BACKGROUND_JOBS_H
#define WEND_UI_BACKGROUND_JOBS_H

#include "base/clock.h"
#include "index/indexer.h"
#include "term/terminal.h"
#include "ui/background/versions.h"

typedef struct Jobs Jobs;
typedef struct BackgroundJob BackgroundJob;
typedef void JobStep(BackgroundJob *job);

/* The first member of whatever holds the job's input and output. */
struct BackgroundJob {
    JobStep *run;    /* on a thread of its own; left out if the job is cancelled before its turn */
    JobStep *finish; /* afterwards, on the browser's thread, cancelled or not; starts no job */
    Cancel cancel;
    Jobs *jobs;

    /* The rest is jobs.c's. */
    int64_t started_ms;
    pthread_t thread;
    bool has_thread;
    atomic_bool has_run;
};

/* The jobs, and what they all work with. */
struct Jobs {
    Terminal *terminal; /* is woken when one has run */
    Indexer *indexer;
    Versions *versions;
    const Settings *settings;
    Str root;
    bool trusts_index; /* --no-update */

    /* The rest is jobs.c's. */
    VEC(BackgroundJob *) unfinished;
    BackgroundJob
        tidying;     /* gives freed memory back to the system; it has no `run` while it is idle */
    int64_t work_ms; /* of the jobs since it last began */
};

/* While many others run, it waits its turn. */
void jobs_start(Jobs *jobs, BackgroundJob *job);

/* Finishes those that have run, and starts those whose turn has come. */
void jobs_collect(Jobs *jobs);

/* Cancels and finishes them all. False if one does not end at once: then none is finished, and
 * nothing that a job uses may be freed. */
bool jobs_stop(Jobs *jobs);

#endif
