/* Work on many files at once whose rows come out in the order of the files, the sure ones first, in
 * memory that does not grow with their number. */
#ifndef WEND_QUERY_CORE_SWEEP_H
#define WEND_QUERY_CORE_SWEEP_H

#include "query/core/row.h"
#include "query/core/run.h"

/* What one thread works with. */
typedef struct {
    Run *run;
    Resolver *resolver; /* NULL until worker_resolver() */
    RowMaker maker;
    KeptRows rows; /* the file at hand adds its rows here */
    void *tools;   /* the sweep's own, for this thread; NULL at first */
    Error error;
} Worker;

typedef struct {
    const Strs *paths;
    void *context;
    /* False, with `worker->error` set, fails the query. A file may be visited twice. */
    bool (*visit)(void *context, Worker *worker, Str path);
    void (*free_tools)(void *tools); /* may be NULL */
} Sweep;

/* Sure rows go out first. If too many possible ones wait, a second turn finds those again. */
typedef struct {
    bool is_second;
    Strs dropped; /* the files for the second */
} Turn;

Resolver *worker_resolver(Worker *worker);

/* Trims the run's resolver too. If it gives possible rows, no sure row may follow it. */
bool sweep_run(Run *run, const Sweep *sweep);

#endif
