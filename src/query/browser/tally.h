/* The calls of one level of a tree, gathered into one node for each function. Callers in tests come
 * after the others, and macros after the functions that are called. */
#ifndef WEND_QUERY_BROWSER_TALLY_H
#define WEND_QUERY_BROWSER_TALLY_H

#include "query/core/kept.h"

/* In the order in which they are passed on. The last is what the tree does not define. */
typedef enum { TALLY_FUNCTION, TALLY_MACRO, TALLY_OUTSIDE } TallySort;

typedef struct {
    const Row *calls; /* no two on one line */
    size_t count;
    Str label; /* "Batch::apply"; empty for a call outside any function */
    TallySort sort;
} TallyNode;

/* Returns false to stop. */
typedef bool TallySink(void *context, const TallyNode *node);

/* Set the first fields, and zero the rest. */
typedef struct {
    const Snapshot *snapshot;
    const Settings *settings;
    QueryKind kind; /* QUERY_CALLERS or QUERY_CALLEES */
    TallySink *sink;
    void *context;

    Resolver *resolver;
    KeptRows open; /* the calls of the caller at hand */
    KeptRows held; /* those that wait for others */
    Map lines;
    bool is_stopped;
} Tally;

/* Callers are passed on as they come, where that is possible. False once the sink has stopped. */
bool tally_add(Tally *tally, const Row *call);

/* Passes on the rest, and frees it. It can be used again. */
void tally_finish(Tally *tally);

#endif
