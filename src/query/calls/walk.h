/* The best routes among the arcs that a graph has so far. */
#ifndef WEND_QUERY_CALLS_WALK_H
#define WEND_QUERY_CALLS_WALK_H

#include "query/calls/course.h"

typedef struct {
    const Arc *call; /* NULL for the function that the route starts in */
    const Vertex *reached;
    size_t stage;
    uint32_t penalty;
    Vertex *table; /* the member or global in which `reached` is stored, if the call is indirect */
} Leg;

typedef struct {
    VEC(Leg) legs; /* one more than it has calls */
    uint32_t penalty;
    uint64_t identity; /* of its functions */
} Route;

typedef struct {
    VEC(Route) routes; /* all of one length, the best first */
    bool gave_up;      /* there were too many ways to try them all */
    bool passed_over;  /* WALK_ALL might find more */
} Walked;

typedef enum {
    WALK_PLAUSIBLE, /* not through a hook that a call off the route passed in, a rival's table, or a
                       function that is only handed on */
    WALK_ALL,
} WalkStandard;

/* The shortest routes of at least `least_calls` whose identity is not in `known`, and at most
 * `wanted` of them. The course has been measured. */
Walked walk_routes(Course *course, WalkStandard standard, size_t least_calls, size_t wanted,
                   const Map *known);

/* The tables that must be grown down to tell whether the route is plausible. Appends to `out`. */
void walk_unread_tables(const Route *route, Vertices *out);

void walk_free(Walked *walked);

#endif
