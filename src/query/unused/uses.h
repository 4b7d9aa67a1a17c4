/* The search for the uses of many candidates at once. A file is read once for all of them, and only
 * while one that it could name is still without a use. */
#ifndef WEND_QUERY_UNUSED_USES_H
#define WEND_QUERY_UNUSED_USES_H

#include "query/core/sweep.h"
#include "query/unused/macro_effects.h"
#include "query/unused/namesakes.h"

/* Searches the file that defines them. False, with `worker->error` set, on a failure. */
bool uses_find_in_own_file(Worker *worker, const UnusedCandidates *candidates, Source *source);

/* Searches all other files, on many threads, the nearest first. A name that any file might use, and
 * that more than `most_files` hold, gets REASON_NOT_SEARCHED instead. */
bool uses_find_elsewhere(Run *run, const UnusedCandidates *candidates, size_t most_files);

/* The worker's cache, which is among the tools that uses_free_tools() frees after a sweep. */
MacroEffects *uses_macro_effects(Worker *worker);
void uses_free_tools(void *tools);

#endif
