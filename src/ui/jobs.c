#include "ui/jobs.h"

enum { THREADS_MAX = 12 };

static void *run_job(void *argument)
{
    Job *job = argument;
    job->run(job);
    atomic_store(&job->has_run, true);
    terminal_wake(job->jobs->terminal);
    return NULL;
}

static void start_waiting_jobs(Jobs *jobs)
{
    for (size_t i = 0; i < jobs->unfinished.len && i < THREADS_MAX; i++) {
        Job *job = jobs->unfinished.items[i];
        if (job->has_thread || atomic_load(&job->has_run))
            continue;
        job->has_thread = pool_start_thread(&job->thread, run_job, job);
        if (!job->has_thread)
            run_job(job);
    }
}

void jobs_start(Jobs *jobs, Job *job)
{
    job->jobs = jobs;
    vec_push(&jobs->unfinished, job);
    start_waiting_jobs(jobs);
}

static void finish_job(Job *job)
{
    if (job->has_thread)
        pthread_join(job->thread, NULL);
    job->finish(job);
}

void jobs_collect(Jobs *jobs)
{
    size_t kept = 0;
    for (size_t i = 0; i < jobs->unfinished.len; i++) {
        Job *job = jobs->unfinished.items[i];
        if (atomic_load(&job->has_run) || (!job->has_thread && cancel_requested(&job->cancel)))
            finish_job(job);
        else
            jobs->unfinished.items[kept++] = job;
    }
    jobs->unfinished.len = kept;
    start_waiting_jobs(jobs);
}

void jobs_stop(Jobs *jobs)
{
    vec_each (Job *, job, &jobs->unfinished)
        cancel_request(&(*job)->cancel);
    vec_each (Job *, job, &jobs->unfinished)
        finish_job(*job);
    vec_free(&jobs->unfinished);
}
