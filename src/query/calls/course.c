#include "query/calls/course.h"

#include "match/glob.h"

bool course_holds(const Vertices *vertices, const Vertex *vertex)
{
    vec_each (Vertex *, each, vertices)
        if (*each == vertex)
            return true;
    return false;
}

/* A graph keeps one copy of each path. */
static bool matches(Waypoint *waypoint, Str path)
{
    const void *known = map_get(&waypoint->matches, (uintptr_t)path.ptr);
    if (!known) {
        void *answer = glob_matches(waypoint->glob, path) ? (void *)waypoint : &waypoint->glob;
        map_put(&waypoint->matches, (uintptr_t)path.ptr, answer);
        known = answer;
    }
    return known == waypoint;
}

static bool passes(Waypoint *waypoint, const Arc *arc, const Vertex *vertex)
{
    if (waypoint->vertices.len)
        return course_holds(&waypoint->vertices, vertex);
    const Node *node = &vertex->node;
    return (arc && arc->type == FLOW_CALLS && matches(waypoint, arc->path)) ||
           (!node_is_holder(node) && node->is_defined && matches(waypoint, node->path));
}

size_t course_advance(Course *course, size_t stage, const Arc *arc, const Vertex *vertex)
{
    while (stage < course->waypoints.len && passes(&course->waypoints.items[stage], arc, vertex))
        stage++;
    return stage;
}

bool course_admits(const Arc *arc)
{
    const Vertex *caller = arc->from;
    if (arc->type != FLOW_CALLS)
        return true;
    /* Each program has a `main` of its own. */
    bool is_at_home = !caller->is_grown[FLOW_DOWN] || arc->path.ptr == caller->node.path.ptr;
    vec_each (const Str, home, &caller->homes)
        is_at_home |= home->ptr == arc->path.ptr;
    return is_at_home && arc->is_wanted && caller->node.sort != NODE_NONE;
}

uint32_t course_penalty(const Arc *arc)
{
    enum { GUESS = 6, LEFT_OUT = 5, IN_TESTS = 4, UNTYPED = 3 };
    return GUESS * !arc->sure + LEFT_OUT * arc->is_left_out + IN_TESTS * arc->is_in_tests +
           UNTYPED * arc->to->node.is_untyped;
}

typedef struct {
    Vertex *vertex;
    size_t stage;
} Position;

typedef struct {
    Course *course;
    FlowDirection direction;
    VEC(Position) queue;
} Measuring;

static void offer(Measuring *measuring, Position position, Distance offered)
{
    Distance *known =
        course_distance(measuring->course, measuring->direction, position.vertex, position.stage);
    if (offered.calls >= known->calls && offered.surprise >= known->surprise)
        return;
    known->calls = offered.calls < known->calls ? offered.calls : known->calls;
    known->surprise = offered.surprise < known->surprise ? offered.surprise : known->surprise;
    vec_push(&measuring->queue, position);
}

static void offer_neighbours(Measuring *measuring, Position at)
{
    Course *course = measuring->course;
    const Arcs *arcs = &at.vertex->arcs[measuring->direction];
    Distance here = *course_distance(course, measuring->direction, at.vertex, at.stage);
    vec_each (Arc *, each, arcs) {
        const Arc *arc = *each;
        if (!course_admits(arc))
            continue;
        bool is_call = arc->type == FLOW_CALLS;
        Distance next = {here.calls + is_call,
                         here.surprise + is_call + course_log(arcs->len) + course_penalty(arc)};
        if (measuring->direction == FLOW_DOWN)
            offer(measuring, (Position){arc->to, course_advance(course, at.stage, arc, arc->to)},
                  next);
        /* Of all the callers of a function that takes a hook, the one that passes it matters. */
        Vertex *passer =
            measuring->direction == FLOW_UP && arc->from->node.sort == NODE_PARAMETER && arc->in
                ? map_get(&course->graph->by_key, arc->in)
                : NULL;
        if (passer)
            offer(measuring, (Position){passer, at.stage}, (Distance){COURSE_FAR, next.surprise});
        for (size_t stage = 0; measuring->direction == FLOW_UP && stage <= at.stage; stage++)
            if (course_advance(course, stage, arc, arc->to) == at.stage)
                offer(measuring, (Position){arc->from, stage}, next);
    }
}

static void measure(Course *course, FlowDirection direction)
{
    size_t last = course->waypoints.len;
    size_t count = course->graph->vertices.len * (last + 1);
    course->distances[direction].len = 0;
    for (size_t i = 0; i < count; i++)
        vec_push(&course->distances[direction], (Distance){COURSE_FAR, COURSE_FAR});
    Measuring measuring = {course, direction, {0}};
    vec_each (Vertex *, end, &course->ends[direction])
        offer(&measuring,
              (Position){*end, direction == FLOW_UP ? last : course_advance(course, 0, NULL, *end)},
              (Distance){0, 0});
    /* A search also spreads both ways from a function that the route must pass. */
    for (size_t i = 0; i < last; i++)
        vec_each (Vertex *, vertex, &course->waypoints.items[i].vertices)
            offer(&measuring, (Position){*vertex, i + 1}, (Distance){COURSE_FAR, 0});
    for (size_t i = 0; i < measuring.queue.len && !run_is_over(course->graph->run); i++)
        offer_neighbours(&measuring, measuring.queue.items[i]);
    vec_free(&measuring.queue);
}

void course_measure(Course *course)
{
    measure(course, FLOW_DOWN);
    measure(course, FLOW_UP);
}

void course_free(Course *course)
{
    vec_each (Waypoint, waypoint, &course->waypoints) {
        vec_free(&waypoint->vertices);
        map_free(&waypoint->matches);
    }
    vec_free(&course->waypoints);
    for (int i = FLOW_DOWN; i <= FLOW_UP; i++) {
        vec_free(&course->ends[i]);
        vec_free(&course->distances[i]);
    }
}
