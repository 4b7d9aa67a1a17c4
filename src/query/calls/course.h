/* What a route must do, and how far each vertex of a graph is from its two ends.
 *
 * A route is at stage N once it has passed N of the places that --via names. */
#ifndef WEND_QUERY_CALLS_COURSE_H
#define WEND_QUERY_CALLS_COURSE_H

#include "query/calls/graph.h"

enum { COURSE_FAR = 1 << 28 };

typedef struct {
    Vertices vertices; /* any one of these; if there are none, a file that `glob` matches */
    Str glob;
    Map matches; /* what the glob has said of each path */
} Waypoint;

typedef struct {
    uint32_t calls; /* from that end by the known arcs, or COURSE_FAR */
    uint32_t
        surprise; /* how unlikely a walk at random from there is to come here, as a logarithm */
} Distance;

typedef struct {
    CallGraph *graph;
    Vertices ends[2]; /* by the FlowDirection in which a search leaves them: from, and to */
    VEC(Waypoint) waypoints;
    VEC(Distance) distances[2]; /* likewise; see course_distance() */
} Course;

/* The stage of a route that arrives at `vertex`, by `arc` unless that is NULL. */
size_t course_advance(Course *course, size_t stage, const Arc *arc, const Vertex *vertex);

/* May a route take it? */
bool course_admits(const Arc *arc);

/* How much a route through it is to be avoided. */
uint32_t course_penalty(const Arc *arc);

/* Works out the distances again, after the graph has grown. */
void course_measure(Course *course);

static inline Distance *course_distance(const Course *course, FlowDirection direction,
                                        const Vertex *vertex, size_t stage)
{
    return &course->distances[direction]
                .items[vertex->number * (course->waypoints.len + 1) + stage];
}

/* Twice the logarithm to base 2. */
static inline uint32_t course_log(uint64_t number)
{
    return number ? 63 - (uint32_t)__builtin_clzll(number * number) : 0;
}

bool course_holds(const Vertices *vertices, const Vertex *vertex);
void course_free(Course *course);

#endif
