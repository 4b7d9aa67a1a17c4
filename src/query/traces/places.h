/* The places and stack frames in a tool's output. */
#ifndef WEND_QUERY_TRACES_PLACES_H
#define WEND_QUERY_TRACES_PLACES_H

#include "query/core/run.h"

/* Emits the target itself: one row at a place, or the rows of a list. False on an error. */
bool places_emit(Run *run);

/* As query_run() for a list, with the rows of TRACE_BROWSED. */
void places_run_for_browser(const Snapshot *snapshot, const Settings *settings, const Query *query,
                            RowSink *sink, void *context, const Cancel *cancel);

#endif
