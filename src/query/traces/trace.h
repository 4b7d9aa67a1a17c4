/* From stack frames to rows: one for each frame, in the order of the input. Where a frame fits
 * several definitions, the likeliest takes its place and says so in its remark, and the others
 * follow the whole list as possible rows. */
#ifndef WEND_QUERY_TRACES_TRACE_H
#define WEND_QUERY_TRACES_TRACE_H

#include "query/core/run.h"
#include "query/traces/frame.h"

/* Holds rows back, because a later frame may tell which architecture an earlier one is from.
 * Start it zeroed but for `run`. */
typedef struct {
    Run *run;
    VEC(KeptRows) steps; /* the candidates for each row, best first */
    Map rivals;          /* the places that have been given as possible */
} Trace;

/* Adds a frame's row. `file` is empty, or the path that the tool gave with it. False if the tree
 * has no such function. */
bool trace_add_frame(Trace *trace, const Frame *frame, Str file);

/* Adds any other row, which keeps its turn among the frames. */
void trace_add_row(Trace *trace, const Row *row);

/* Leaves of `paths` those that define the frame's function, if there are any. */
void trace_narrow_files(Trace *trace, const Frame *frame, Strs *paths);

/* Emits what is held, and frees it. */
void trace_finish(Trace *trace);

#endif
