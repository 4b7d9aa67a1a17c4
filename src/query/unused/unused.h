/* The definitions that nothing refers to. `--unused`, the browser's dim names and the message that
 * nothing calls a function all ask here. */
#ifndef WEND_QUERY_UNUSED_UNUSED_H
#define WEND_QUERY_UNUSED_UNUSED_H

#include "query/unused/verdicts.h"

/* Past this many definitions in the query's folder, name_counts.h settles most of them. */
enum { UNUSED_MOST_RESOLVED = 1000000 };

/* Emits those in the query's folder. False on an error. */
bool unused_emit(Run *run);

/* Likewise, with another limit than UNUSED_MOST_RESOLVED. */
bool unused_emit_within(Run *run, size_t most_resolved);

/* The definitions of one file whose names stand from `start_offset` up to `end_offset`. */
typedef struct {
    Str path;
    uint32_t start_offset;
    uint32_t end_offset;
    size_t most_files; /* a name that more files hold may get REASON_NOT_SEARCHED */
} UnusedRange;

/* Appends a verdict, without `details`, for each of them in order; none if it is cancelled. */
void unused_judge(const Snapshot *snapshot, const Settings *settings, UnusedRange range,
                  const Cancel *cancel, UnusedVerdicts *out);

#endif
