/* One query while it runs: what its parts share, and the way out for its rows. */
#ifndef WEND_QUERY_CORE_RUN_H
#define WEND_QUERY_CORE_RUN_H

#include "base/map.h"
#include "query/core/kept.h"

typedef struct {
    const Snapshot *snapshot;
    const Settings *settings;
    const Query *query;
    const Cancel *cancel;
    Error *error;
    Arena arena; /* for the thread that started the query */
    RowSink *sink;
    void *context;

    bool distinct; /* set it to drop a row that repeats an earlier one */

    Resolver *resolver;
    Resolver *lent;    /* or NULL: one that it starts with, and does not free */
    KeptRows possible; /* held back until the sure rows are out */
    Map delivered;
    size_t rows_delivered;
    atomic_bool ended; /* by the sink, or by a failure */
} Run;

/* The resolver of the thread that started the query. */
Resolver *run_resolver(Run *run);

/* Lets go of it, with all that it has read. */
void run_drop_resolver(Run *run);

/* A further resolver, for another thread to use and free. */
Resolver *run_new_resolver(const Run *run);

/* Should work stop? Any thread may ask. */
static inline bool run_is_over(const Run *run)
{
    return atomic_load_explicit(&run->ended, memory_order_relaxed) || cancel_requested(run->cancel);
}

/* Is it over, or has it given the `best` rows that were asked for? */
static inline bool run_is_satisfied(const Run *run)
{
    return run_is_over(run) || (run->query->best && run->rows_delivered >= run->query->best);
}

/* Does the file pass the query's --path globs? Any thread may ask. */
bool run_wants_path(const Run *run, Str path);

/* Appends the files that pass the globs, are within `folder` and have none of `unwanted_flags`. */
void run_list_files(const Run *run, Str folder, unsigned unwanted_flags, Strs *paths);

/* Puts paths in order and drops the repeated ones. */
void run_sort_paths(Strs *paths);

/* Passes a row on if its path is wanted: a sure one now, a possible one at run_release(). */
void run_emit(Run *run, const Row *row);

/* Passes a row on at once. */
void run_deliver(Run *run, const Row *row);

/* Passes on the possible rows that were held back. No sure row may follow. */
void run_release(Run *run);

void run_free(Run *run);

/* Gives the query the notice of a limit that `resolver`, which may be NULL, has met, unless it has
 * one already. For one thread at a time. */
void run_note_limits(const Run *run, const Resolver *resolver);

#endif
