/* Where a search for routes may grow next, from either end. */
#ifndef WEND_QUERY_CALLS_FRONTIER_H
#define WEND_QUERY_CALLS_FRONTIER_H

#include "query/calls/course.h"

typedef struct {
    Vertex *vertex;
    FlowDirection direction;
    uint32_t calls; /* at least this many lie between its end and anything beyond it */
    uint32_t cost;
    int64_t priority; /* the least first */
} Bud;

typedef struct {
    VEC(Bud) buds; /* by priority */
    uint32_t
        calls[2];   /* by FlowDirection, the least of the buds; COURSE_FAR if that end has none */
    size_t cost[2]; /* of all the buds that have those `calls` */
} Frontier;

/* The course has been measured. The caller frees `buds`. */
Frontier frontier_find(Course *course);

/* Every route with fewer calls than this lies wholly in the graph. */
static inline uint32_t frontier_bound(const Frontier *frontier)
{
    return frontier->calls[FLOW_DOWN] + frontier->calls[FLOW_UP];
}

/* The end at which raising the bound costs less. */
FlowDirection frontier_cheaper_end(const Frontier *frontier);

/* Grows the buds that hold the bound down at that end. */
void frontier_grow_nearest(Course *course, const Frontier *frontier, FlowDirection direction);

/* Grows the most promising buds, at about that cost: those that are cheap, have few rivals on the
 * way there, and have passed the most waypoints. */
void frontier_grow_likeliest(Course *course, const Frontier *frontier, size_t cost);

#endif
