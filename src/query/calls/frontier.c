#include "query/calls/frontier.h"

#include "query/calls/growth.h"

enum { WAYPOINT_BONUS = 24 }; /* in the units of course_log() */

/* Its priority is INT64_MAX if no search from that end has come there. */
static Bud bud_of(Course *course, Vertex *vertex, FlowDirection direction)
{
    Bud bud = {vertex, direction, COURSE_FAR, .priority = INT64_MAX};
    size_t last = course->waypoints.len;
    for (size_t stage = 0; stage <= last; stage++) {
        Distance distance = *course_distance(course, direction, vertex, stage);
        size_t passed = direction == FLOW_DOWN ? stage : last - stage;
        int64_t priority = distance.surprise - (int64_t)passed * WAYPOINT_BONUS;
        bud.calls = distance.calls < bud.calls ? distance.calls : bud.calls;
        if (distance.surprise < COURSE_FAR && priority < bud.priority)
            bud.priority = priority;
    }
    if (bud.priority == INT64_MAX)
        return bud;
    const Node *node = &vertex->node;
    bool only_calls = direction == FLOW_DOWN && !node_is_holder(node) && !node_dispatches(node);
    bud.calls += only_calls && bud.calls < COURSE_FAR;
    bud.cost = growth_cost(course->graph, vertex, direction);
    bud.priority += course_log(bud.cost);
    return bud;
}

static int by_priority(const void *first, const void *second)
{
    const Bud *a = first;
    const Bud *b = second;
    if (a->priority != b->priority)
        return a->priority < b->priority ? -1 : 1;
    if (a->vertex != b->vertex)
        return a->vertex->node.key < b->vertex->node.key ? -1 : 1;
    return (int)a->direction - (int)b->direction;
}

Frontier frontier_find(Course *course)
{
    Frontier frontier = {.calls = {COURSE_FAR, COURSE_FAR}};
    vec_each (Vertex *, vertex, &course->graph->vertices)
        for (int end = FLOW_DOWN; end <= FLOW_UP; end++) {
            if ((*vertex)->is_grown[end])
                continue;
            Bud bud = bud_of(course, *vertex, (FlowDirection)end);
            if (bud.priority == INT64_MAX)
                continue;
            vec_push(&frontier.buds, bud);
            if (bud.calls < frontier.calls[end]) {
                frontier.calls[end] = bud.calls;
                frontier.cost[end] = 0;
            }
            frontier.cost[end] += bud.calls == frontier.calls[end] ? bud.cost : 0;
        }
    vec_sort(&frontier.buds, by_priority);
    return frontier;
}

FlowDirection frontier_cheaper_end(const Frontier *frontier)
{
    bool is_up_cheaper = frontier->calls[FLOW_DOWN] == COURSE_FAR ||
                         (frontier->calls[FLOW_UP] < COURSE_FAR &&
                          frontier->cost[FLOW_UP] < frontier->cost[FLOW_DOWN]);
    return is_up_cheaper ? FLOW_UP : FLOW_DOWN;
}

void frontier_grow_nearest(Course *course, const Frontier *frontier, FlowDirection direction)
{
    Vertices chosen = {0};
    vec_each (const Bud, bud, &frontier->buds)
        if (bud->direction == direction && bud->calls == frontier->calls[direction])
            vec_push(&chosen, bud->vertex);
    growth_run(course->graph, chosen, direction);
    vec_free(&chosen);
}

void frontier_grow_likeliest(Course *course, const Frontier *frontier, size_t cost)
{
    Vertices chosen[2] = {{0}, {0}};
    size_t total = 0;
    vec_each (const Bud, bud, &frontier->buds) {
        /* A costly bud waits until it is the first. */
        if (total && total + bud->cost > cost)
            break;
        vec_push(&chosen[bud->direction], bud->vertex);
        total += bud->cost;
    }
    for (int end = FLOW_DOWN; end <= FLOW_UP; end++) {
        growth_run(course->graph, chosen[end], (FlowDirection)end);
        vec_free(&chosen[end]);
    }
}
