/* Reading more of a graph from the source, on all cores. */
#ifndef WEND_QUERY_CALLS_GROWTH_H
#define WEND_QUERY_CALLS_GROWTH_H

#include "query/calls/graph.h"

/* Reads all the arcs that lead from these vertices in that direction. Many at once cost less than
 * one at a time, since each file is read once. */
void growth_run(CallGraph *graph, Vertices vertices, FlowDirection direction);

/* About how many files growing it would read. */
uint32_t growth_cost(CallGraph *graph, Vertex *vertex, FlowDirection direction);

#endif
