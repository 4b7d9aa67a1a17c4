/* The part of the flow model that one query has read so far. Functions and what holds them are its
 * vertices, so calls through pointers are followed as plain calls are. growth.h reads more. */
#ifndef WEND_QUERY_CALLS_GRAPH_H
#define WEND_QUERY_CALLS_GRAPH_H

#include "query/core/sweep.h"
#include "resolve/relations/flow.h"

typedef struct Vertex Vertex;

/* A FlowLink that outlasts the resolver which gave it. */
typedef struct {
    FlowType type;
    Vertex *from;
    Vertex *to;
    Str path; /* empty if it has no place */
    uint32_t offset;
    Str spelled;
    EntityKey in;
    uint32_t arguments;
    bool sure;
    bool is_handed_on;
    bool is_qualified;
    bool is_left_out; /* by the configuration */
    bool is_optional; /* it is a call of a parameter, under an #if of its own */
    bool is_in_tests;
    bool is_wanted; /* by the query's --path */
} Arc;

typedef VEC(Arc *) Arcs;

struct Vertex {
    Node node;
    size_t number;        /* its place in the graph's `vertices` */
    Arcs arcs[2];         /* by FlowDirection: those that leave it, and those that arrive */
    bool is_grown[2];     /* likewise: they have all been read */
    bool is_pinned;       /* `node` stays the declaration that it is */
    bool spares_calls;    /* set it if its own direct calls are not wanted */
    uint32_t cost[2];     /* see growth_cost() */
    Strs homes;           /* the files in which growing down has found its calls */
    KeptRows definitions; /* see `keeps_definitions` */
};

typedef VEC(Vertex *) Vertices;

/* Set `run`, and zero the rest. */
typedef struct {
    Run *run;
    bool keeps_definitions; /* set it to have the rows of each function that something holds */
    bool follows_values; /* set it to have arcs that are `is_handed_on`, which only growing up finds
                          */
    Vertices vertices;
    size_t work;   /* done so far, in about files read */
    bool is_vague; /* as in FlowLinks */

    Map by_key;
    Map arcs;
    Map texts;
    Arena arena;
    pthread_mutex_t lock;
    VEC(Worker)
    workers; /* their resolvers keep what they have parsed from one growth to the next */
} CallGraph;

void graph_open(CallGraph *graph, Run *run);
void graph_close(CallGraph *graph);

/* The vertices of those entities that are functions or can hold one. The caller frees the list. */
Vertices graph_add_entities(CallGraph *graph, Resolver *resolver, Entities entities);

/* Any thread may call it. `home` is the vertex in whose definition they were read, or NULL. */
void graph_add_links(CallGraph *graph, Resolver *resolver, FlowLinks links, Vertex *home);

static inline Vertex *arc_end(const Arc *arc, FlowDirection direction)
{
    return direction == FLOW_DOWN ? arc->to : arc->from;
}

/* Can the call give the function as many arguments as it needs? A cast may let it give more, but
 * that is no ground for a guess. */
static inline bool arc_suits(const Arc *call, const Vertex *function)
{
    const Node *node = &function->node;
    return node->sort != NODE_FUNCTION || node->number == call->arguments ||
           (node->number < call->arguments && (call->sure || node->is_variadic));
}

/* Orders pointers to arcs by their places, for qsort(). */
int arc_compare(const void *first, const void *second);

/* The row of a call, which lasts until the run's resolver is trimmed. It is possible, and says
 * what it goes through, unless it is a direct call of `reached`. False if the file is gone. */
bool graph_row(CallGraph *graph, const Arc *call, const Vertex *reached, Row *row);

/* Gives the row the name, kind, scope and place of the function that it reaches. */
void graph_name_row(CallGraph *graph, const Vertex *reached, Row *row);

/* Gives the query a notice if a limit may have cost the graph some arcs. */
void graph_note_limits(CallGraph *graph);

#endif
