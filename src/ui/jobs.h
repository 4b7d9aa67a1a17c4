/* Work that runs on other threads, so that a key never waits for it. */
#ifndef WEND_UI_JOBS_H
#define WEND_UI_JOBS_H

#include "base/clock.h"
#include "index/indexer.h"
#include "term/terminal.h"

typedef struct Jobs Jobs;
typedef struct Job Job;

/* The first member of whatever holds the job's input and output. */
struct Job {
    void (*run)(Job *job); /* on a thread of its own */
    void (*finish)(
        Job *job); /* afterwards, on the browser's thread, cancelled or not; starts no job */
    Cancel cancel;
    Jobs *jobs;
    pthread_t thread;
    bool has_thread;
    atomic_bool has_run;
};

/* The jobs, and what they all work with. */
struct Jobs {
    Terminal *terminal; /* is woken when one has run */
    Indexer *indexer;
    const Settings *settings;
    Str root;
    bool trusts_index; /* --no-update */
    VEC(Job *) unfinished;
};

/* While many others run, it waits its turn. */
void jobs_start(Jobs *jobs, Job *job);

/* Finishes those that have run. */
void jobs_collect(Jobs *jobs);

/* Cancels, awaits and finishes them all. */
void jobs_stop(Jobs *jobs);

#endif
