/* The rows of a tree or of routes as a directed graph, for Graphviz. */
#ifndef WEND_CLI_DOT_H
#define WEND_CLI_DOT_H

#include "query/core/query.h"

/* Zeroed, nothing has been written. */
typedef struct {
    Map numbers; /* of the nodes, by their keys */
    Map edges;
    Arena arena;
} DotGraph;

/* Appends the row's edge, unless an earlier row has made it. A possible one is dashed. */
void dot_add(DotGraph *graph, const Row *row, Buffer *out);

/* Appends the end of the graph, if it has begun, and frees it. */
void dot_close(DotGraph *graph, Buffer *out);

#endif
