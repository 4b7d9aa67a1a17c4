/* From stack frames to rows: one for each frame, in the order of the input. Where a frame fits
 * several definitions, the likeliest takes its place and says so in its remark, and the others
 * follow the whole list as possible rows. */
#ifndef WEND_QUERY_TRACES_TRACE_H
#define WEND_QUERY_TRACES_TRACE_H

#include "query/core/run.h"
#include "query/traces/frame.h"

typedef enum {
    TRACE_PRINTED,
    /* For the browser: a frame that is not in the tree keeps a row with no path, a kernel's frame
     * has its offsets in its remark, and a frame without a line stands at its call of the one
     * above. */
    TRACE_BROWSED,
} TraceStyle;

typedef struct {
    KeptRows found; /* the candidates for its row, best first; the two texts are in its arena */
    Str label;      /* of a frame: what its remark begins with */
    Str callee;     /* the function whose call the row moves to; or empty */
} TraceStep;

/* Holds rows back, because a later frame may tell which architecture an earlier one is from.
 * Start it zeroed but for the first two. */
typedef struct {
    Run *run;
    TraceStyle style;
    VEC(TraceStep) steps;
    Map rivals;   /* the places that have been given as possible */
    Buffer above; /* the function of the last reliable frame */
} Trace;

/* Adds a frame's row. `file` is empty, or the path that the tool gave with it. False if the tree
 * has no such function. */
bool trace_add_frame(Trace *trace, const Frame *frame, Str file);

/* Call it after each frame, whether or not it has a row. */
void trace_pass_frame(Trace *trace, const Frame *frame);

/* Adds what stands for a frame that is not in the tree, if the style has it. */
void trace_add_missing(Trace *trace, Str written);

/* Adds any other row, which keeps its turn among the frames. */
void trace_add_row(Trace *trace, const Row *row);

/* Leaves of `paths` those that define the frame's function, if there are any. */
void trace_narrow_files(Trace *trace, const Frame *frame, Strs *paths);

/* Emits what is held, and frees it. */
void trace_finish(Trace *trace);

#endif
