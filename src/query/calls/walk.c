#include "query/calls/walk.h"

#include "base/memory.h"

enum {
    MOST_CALLS = 1000,
    MOST_TRIES = 2000000,
    INDIRECT_PENALTY = 2,
    OTHER_TABLE_PENALTY = 3,
    RIVAL_FOLDERS = 12, /* a pointer that so many fill is an interface, and they are its rivals */
};

/* In place of the number of a leg: the value may have come from anywhere. */
#define ANY_CALLER SIZE_MAX

typedef VEC(Leg) Legs;

typedef struct {
    Course *course;
    const Map *known;
    WalkStandard standard;
    size_t wanted;
    size_t length; /* in calls */
    Legs route;
    uint32_t penalty;
    bool *is_on_route; /* by the number of the vertex, as is the next */
    uint64_t *stamps;  /* of the last spread() that came there */
    uint64_t stamp;
    size_t tries;
    bool needs_more_calls; /* some way was left for being too long */
    Walked walked;
} Walker;

static bool is_goal(const Walker *walker, Leg leg)
{
    return leg.stage == walker->course->waypoints.len &&
           course_holds(&walker->course->ends[FLOW_UP], leg.reached);
}

static bool is_near_enough(Walker *walker, Leg leg)
{
    uint32_t calls = course_distance(walker->course, FLOW_UP, leg.reached, leg.stage)->calls;
    bool is_near = walker->route.len + calls <= walker->length;
    walker->needs_more_calls |= !is_near && calls < COURSE_FAR;
    return is_near;
}

/* A parameter holds only what this route has passed to it: after `receive` calls
 * `run_hook(deliver)`, the call of its parameter reaches no other hook. `*frame` is the leg whose
 * function has the holder, and becomes that of the value. False if another caller passes it. */
static bool is_passed_here(const Walker *walker, const Arc *arc, size_t *frame)
{
    const Node *holder = &arc->from->node;
    if (*frame == ANY_CALLER || holder->sort == NODE_LOCAL)
        return true;
    const Leg *leg = &walker->route.items[*frame];
    bool is_own = holder->sort == NODE_PARAMETER && holder->entity == leg->reached->node.key;
    if (is_own && arc->in == holder->entity)
        return true;
    if (!is_own || !leg->call || leg->call->to != leg->reached) {
        *frame = ANY_CALLER;
        return true;
    }
    --*frame;
    return arc->in == leg->call->in;
}

static bool is_called_parameter(const Vertex *vertex)
{
    const Arcs *uses = &vertex->arcs[FLOW_UP];
    for (size_t i = 0; vertex->node.sort == NODE_PARAMETER && i < uses->len; i++)
        if (uses->items[i]->type == FLOW_CALLS && !uses->items[i]->is_optional)
            return true;
    return false;
}

/* A function that calls its parameter, as `filter(packet, deliver)` does, mostly needs it only
 * until it returns. So wherever else such a hook is stored, the route should have come by the call
 * that passes it. */
static bool is_lent_elsewhere(const Walker *walker, const Arc *arc)
{
    const Node *holder = &arc->from->node;
    if (holder->sort != NODE_PARAMETER || !arc->in || arc->in == holder->entity)
        return false;
    bool is_called = false;
    vec_each (Arc *, passing, &arc->to->arcs[FLOW_UP])
        is_called |= (*passing)->type == FLOW_HOLDS && is_called_parameter((*passing)->from);
    vec_each (const Leg, leg, &walker->route)
        is_called &= leg->reached->node.key != arc->in &&
                     (leg->call || leg->reached->node.key != holder->entity);
    return is_called && walker->route.len;
}

static Str folder_of(const Vertex *vertex)
{
    return str_before_last(vertex->node.path, '/');
}

static bool lie_side_by_side(const Vertex *one, const Vertex *other)
{
    Str parent = str_before_last(folder_of(one), '/');
    return parent.len && str_equal(parent, str_before_last(folder_of(other), '/'));
}

/* The last of `legs` that went through a table, if that led to another folder than `next` is in.
 * Before any has, the start counts, if it lies beside `next`. */
static const Leg *leg_elsewhere(const Leg *legs, size_t count, const Leg *next)
{
    const Leg *start = count && lie_side_by_side(legs->reached, next->reached) ? legs : NULL;
    while (count > 0 && !legs[count - 1].table)
        count--;
    const Leg *last = count ? &legs[count - 1] : start;
    bool are_both_asked_for = last && last->stage > 0 && next->stage > last->stage;
    return last && !are_both_asked_for &&
                   !str_equal(folder_of(last->reached), folder_of(next->reached))
               ? last
               : NULL;
}

/* A route that `write_iter` has led into one file system does not go on through the `writepages`
 * of another. Rivals lie side by side, or each has a function in the table. */
static bool is_of_rival(const Walker *walker, const Leg *leg)
{
    const Leg *last = leg_elsewhere(walker->route.items, walker->route.len, leg);
    if (!last || !leg->table)
        return false;
    Map folders = {0};
    vec_each (Arc *, arc, &leg->table->arcs[FLOW_DOWN])
        if (!node_is_holder(&(*arc)->to->node))
            map_put(&folders, str_hash(folder_of((*arc)->to), 0), *arc);
    bool is_rival = folders.len >= RIVAL_FOLDERS &&
                    ((last->table && lie_side_by_side(last->reached, leg->reached)) ||
                     map_get(&folders, str_hash(folder_of(last->reached), 0)));
    map_free(&folders);
    return is_rival;
}

void walk_unread_tables(const Route *route, Vertices *out)
{
    for (size_t i = 0; i < route->legs.len; i++) {
        const Leg *leg = &route->legs.items[i];
        if (leg->table && leg_elsewhere(route->legs.items, i, leg) &&
            !leg->table->is_grown[FLOW_DOWN])
            vec_push(out, leg->table);
    }
}

/* Adds the functions that `leg.call` may reach by way of `leg.reached`. */
static void spread(Walker *walker, Leg leg, size_t frame, Legs *out)
{
    const Vertex *vertex = leg.reached;
    uint64_t stamp = map_key(walker->stamp, frame);
    if (walker->stamps[vertex->number] == stamp || !is_near_enough(walker, leg))
        return;
    walker->stamps[vertex->number] = stamp;
    walker->tries++;
    if (walker->standard == WALK_PLAUSIBLE && !node_is_holder(&vertex->node) &&
        is_of_rival(walker, &leg)) {
        walker->walked.passed_over = true;
        return;
    }
    bool is_called_directly = !leg.call || !node_is_holder(&leg.call->to->node);
    if ((!node_is_holder(&vertex->node) || is_goal(walker, leg)) &&
        (is_called_directly || arc_suits(leg.call, vertex)))
        vec_push(out, leg);
    vec_each (Arc *, each, &vertex->arcs[FLOW_DOWN]) {
        const Arc *arc = *each;
        size_t next_frame = frame;
        if (arc->type == FLOW_CALLS ||
            (arc->type == FLOW_DISPATCHES ? leg.call && leg.call->is_qualified
                                          : !is_passed_here(walker, arc, &next_frame)))
            continue;
        if (walker->standard == WALK_PLAUSIBLE && next_frame == ANY_CALLER &&
            is_lent_elsewhere(walker, arc)) {
            walker->walked.passed_over = true;
            continue;
        }
        spread(walker,
               (Leg){leg.call, arc->to, course_advance(walker->course, leg.stage, arc, arc->to),
                     leg.penalty + course_penalty(arc),
                     vertex->node.sort == NODE_SHARED ? arc->from : NULL},
               next_frame, out);
    }
}

static bool is_indirect(const Leg *leg)
{
    return leg->call && leg->call->to != leg->reached;
}

/* The functions of one table of operations lie together, so a route that has gone through one of
 * ext2 should not go on through one of FAT. */
static uint32_t penalty_of_table(const Walker *walker, const Leg *leg)
{
    if (!is_indirect(leg))
        return 0;
    Str folder = folder_of(leg->reached);
    uint32_t change = 0;
    vec_each (const Leg, earlier, &walker->route) {
        const Node *node = &earlier->reached->node;
        if (!is_indirect(earlier))
            continue;
        if (node->path.ptr == leg->reached->node.path.ptr &&
            str_equal(node->scope, leg->reached->node.scope))
            return INDIRECT_PENALTY;
        bool is_beside = str_equal(folder_of(earlier->reached), folder);
        change = is_beside || change == 1 ? 1 : OTHER_TABLE_PENALTY;
    }
    return INDIRECT_PENALTY + change;
}

static int by_penalty(const void *first, const void *second)
{
    const Leg *a = first;
    const Leg *b = second;
    if (a->penalty != b->penalty)
        return a->penalty < b->penalty ? -1 : 1;
    int order = a->call ? arc_compare(&a->call, &b->call) : 0;
    if (order == 0)
        order = str_compare(a->reached->node.path, b->reached->node.path);
    return order ? order
                 : (a->reached->node.offset > b->reached->node.offset) -
                       (a->reached->node.offset < b->reached->node.offset);
}

/* The ways on from the route's last function, or its starts; the best first. */
static Legs next_legs(Walker *walker)
{
    Course *course = walker->course;
    Legs legs = {0};
    for (size_t i = 0; walker->route.len == 0 && i < course->ends[FLOW_DOWN].len; i++) {
        const Vertex *start = course->ends[FLOW_DOWN].items[i];
        walker->stamp++;
        spread(walker, (Leg){NULL, start, course_advance(course, 0, NULL, start), 0, NULL},
               ANY_CALLER, &legs);
    }
    Leg last = walker->route.len ? vec_last(&walker->route) : (Leg){0};
    for (size_t i = 0; last.reached && i < last.reached->arcs[FLOW_DOWN].len; i++) {
        const Arc *call = last.reached->arcs[FLOW_DOWN].items[i];
        walker->stamp++;
        walker->tries++;
        if (call->is_handed_on && walker->standard == WALK_PLAUSIBLE)
            walker->walked.passed_over = true;
        else if (call->type == FLOW_CALLS && course_admits(call))
            spread(walker,
                   (Leg){call, call->to, course_advance(course, last.stage, call, call->to),
                         course_penalty(call), NULL},
                   walker->route.len - 1, &legs);
    }
    vec_each (Leg, leg, &legs)
        leg->penalty += penalty_of_table(walker, leg);
    vec_sort(&legs, by_penalty);
    return legs;
}

static void keep_route(Walker *walker)
{
    Route route = {.penalty = walker->penalty};
    vec_each (const Leg, leg, &walker->route)
        route.identity = map_key(route.identity, leg->reached->node.key);
    bool is_known = map_get(walker->known, route.identity) != NULL;
    vec_each (const Route, other, &walker->walked.routes)
        is_known |= other->identity == route.identity;
    if (is_known)
        return;
    vec_each (const Leg, leg, &walker->route)
        vec_push(&route.legs, *leg);
    Walked *walked = &walker->walked;
    vec_push(&walked->routes, route);
    size_t at = walked->routes.len - 1;
    for (; at > 0 && walked->routes.items[at - 1].penalty > route.penalty; at--)
        walked->routes.items[at] = walked->routes.items[at - 1];
    walked->routes.items[at] = route;
    if (walked->routes.len > walker->wanted) {
        vec_free(&vec_last(&walked->routes).legs);
        walked->routes.len--;
    }
}

static bool can_improve(const Walker *walker, uint32_t penalty)
{
    const Walked *walked = &walker->walked;
    return walked->routes.len < walker->wanted || penalty < vec_last(&walked->routes).penalty;
}

static void walk_on(Walker *walker)
{
    Legs legs = next_legs(walker);
    Map tried = {0};
    bool is_last = walker->route.len == walker->length;
    vec_each (Leg, leg, &legs) {
        size_t number = leg->reached->number;
        walker->walked.gave_up |= walker->tries > MOST_TRIES;
        if (walker->walked.gave_up || !can_improve(walker, walker->penalty + leg->penalty) ||
            run_is_over(walker->course->graph->run))
            break;
        /* A function that is asked for a route to itself is the one that comes twice. */
        bool closes_circle = is_last && leg->reached == walker->route.items[0].reached;
        if (map_get(&tried, map_key(number, leg->stage)) ||
            (walker->is_on_route[number] && !closes_circle) ||
            (leg->call && is_goal(walker, *leg) != is_last))
            continue;
        map_put(&tried, map_key(number, leg->stage), leg);
        vec_push(&walker->route, *leg);
        walker->penalty += leg->penalty;
        walker->is_on_route[number] = true;
        (is_last ? keep_route : walk_on)(walker);
        walker->is_on_route[number] = closes_circle;
        walker->penalty -= leg->penalty;
        walker->route.len--;
    }
    map_free(&tried);
    vec_free(&legs);
}

Walked walk_routes(Course *course, WalkStandard standard, size_t least_calls, size_t wanted,
                   const Map *known)
{
    size_t count = course->graph->vertices.len + 1;
    Walker walker = {course,
                     known,
                     standard,
                     wanted,
                     least_calls,
                     .is_on_route = memory_new(count, sizeof(bool)),
                     .stamps = memory_new(count, sizeof(uint64_t)),
                     .needs_more_calls = true};
    for (; walker.needs_more_calls && !walker.walked.routes.len && !walker.walked.gave_up;
         walker.length++) {
        walker.needs_more_calls = false;
        walk_on(&walker);
        walker.walked.gave_up |= walker.length == MOST_CALLS;
    }
    vec_free(&walker.route);
    free(walker.is_on_route);
    free(walker.stamps);
    return walker.walked;
}

void walk_free(Walked *walked)
{
    vec_each (Route, route, &walked->routes)
        vec_free(&route->legs);
    vec_free(&walked->routes);
}
