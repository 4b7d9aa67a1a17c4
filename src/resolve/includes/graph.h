/* From each file to those that it includes, by the index. */
#ifndef WEND_RESOLVE_INCLUDES_GRAPH_H
#define WEND_RESOLVE_INCLUDES_GRAPH_H

#include "resolve/state/files.h"

/* An #include whose target depends on the viewer's -I flags. */
typedef struct VaryingInclude VaryingInclude;

typedef struct {
    FileId id; /* see graph_target() */
    uint32_t line;
    uint8_t flags;           /* as an Include's */
    bool is_tied;            /* see IncludeChoice */
    VaryingInclude *varying; /* or NULL */
} Edge;

typedef struct {
    size_t len;
    Edge items[];
} Edges;

/* One serves all viewers of an architecture. It is filled as it is used. It holds nothing of
 * an unsaved text, and so outlasts an edit. */
typedef struct IncludePage Graph;

Graph *graph_for(Viewpoint *view);
const Edges *graph_edges(Viewpoint *view, Graph *graph, FileId id);

/* Where an edge of the file `from` leads for the viewer, or FILE_NONE. */
FileId graph_target(Viewpoint *view, FileId from, const Edge *edge);

#endif
