#include "ui/background/jobs.h"

#include "base/heap.h"
#include "base/memory.h"

enum { THREADS_MAX = 12, STOP_PATIENCE_MS = 50, WORK_MS_PER_TIDYING = 500 };

static void *run_job(void *argument)
{
    BackgroundJob *job = argument;
    job->run(job);
    atomic_store(&job->has_run, true);
    terminal_wake(job->jobs->terminal);
    return NULL;
}

static void start_waiting_jobs(Jobs *jobs)
{
    for (size_t i = 0; i < jobs->unfinished.len && i < THREADS_MAX; i++) {
        BackgroundJob *job = jobs->unfinished.items[i];
        if (job->has_thread || atomic_load(&job->has_run))
            continue;
        job->started_ms = clock_steady_ms();
        job->has_thread = pool_start_thread(&job->thread, run_job, job);
        if (!job->has_thread)
            run_job(job);
    }
}

void jobs_start(Jobs *jobs, BackgroundJob *job)
{
    job->jobs = jobs;
    vec_push(&jobs->unfinished, job);
    start_waiting_jobs(jobs);
}

static void finish_job(BackgroundJob *job)
{
    if (job->has_thread) {
        pthread_join(job->thread, NULL);
        job->jobs->work_ms += clock_steady_ms() - job->started_ms;
    }
    job->finish(job);
}

static void run_tidying(BackgroundJob *job)
{
    (void)job;
    heap_trim();
}

static void finish_tidying(BackgroundJob *job)
{
    *job = (BackgroundJob){0};
}

static void tidy_if_due(Jobs *jobs)
{
    if (jobs->work_ms < WORK_MS_PER_TIDYING || jobs->tidying.run)
        return;
    jobs->work_ms = 0;
    jobs->tidying = (BackgroundJob){.run = run_tidying, .finish = finish_tidying};
    jobs_start(jobs, &jobs->tidying);
}

void jobs_collect(Jobs *jobs)
{
    size_t kept = 0;
    for (size_t i = 0; i < jobs->unfinished.len; i++) {
        BackgroundJob *job = jobs->unfinished.items[i];
        if (atomic_load(&job->has_run) || (!job->has_thread && cancel_requested(&job->cancel)))
            finish_job(job);
        else
            jobs->unfinished.items[kept++] = job;
    }
    jobs->unfinished.len = kept;
    tidy_if_due(jobs);
    start_waiting_jobs(jobs);
}

static bool is_any_running(const Jobs *jobs)
{
    vec_each (BackgroundJob *const, job, &jobs->unfinished)
        if ((*job)->has_thread && !atomic_load(&(*job)->has_run))
            return true;
    return false;
}

bool jobs_stop(Jobs *jobs)
{
    vec_each (BackgroundJob *, job, &jobs->unfinished)
        cancel_request(&(*job)->cancel);
    for (int64_t due_ms = clock_steady_ms() + STOP_PATIENCE_MS; is_any_running(jobs);
         clock_sleep_ms(1))
        if (clock_steady_ms() >= due_ms)
            return false;
    vec_each (BackgroundJob *, job, &jobs->unfinished)
        finish_job(*job);
    vec_free(&jobs->unfinished);
    return true;
}
