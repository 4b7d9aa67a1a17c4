#include "query/calls/routes.h"

#include "match/glob.h"
#include "query/calls/frontier.h"
#include "query/calls/growth.h"
#include "query/calls/walk.h"
#include "query/core/subject.h"

/* Work is counted as in CallGraph. */
enum {
    USUAL_ROUTES = 3,
    LEAST_GROWTH = 24,
    SLIGHT_WORK = 300,   /* so little is spent even on choosing among routes of one length */
    FURTHER_WORK = 1200, /* after the first route is known */
    PATIENCE = 15000,    /* after an implausible one is */
    MOST_WORK = 120000,
    MOST_VERTICES = 300000,
};

typedef struct {
    Run *run;
    CallGraph graph;
    Course course;
    size_t wanted;
    Map given;          /* the identities of the routes that have gone out */
    size_t least_calls; /* of the next */
    size_t work_limit;
    WalkStandard standard;
    bool has_met;
} RouteSearch;

static void set_end(RowEnd *end, const Vertex *vertex)
{
    *end = (RowEnd){vertex->node.key, vertex->node.scope, vertex->node.name};
}

static void emit_route(RouteSearch *search, const Route *route)
{
    map_put(&search->given, route->identity, search);
    search->least_calls = route->legs.len - 1;
    for (size_t i = 1; i < route->legs.len; i++) {
        const Leg *leg = &route->legs.items[i];
        Row row;
        if (!graph_row(&search->graph, leg->call, leg->reached, &row))
            continue;
        graph_name_row(&search->graph, leg->reached, &row);
        if (leg->call->is_handed_on)
            error_set(search->run->query->notice,
                      "a step that is no call hands the function on, to be called elsewhere");
        row.depth = (uint32_t)i;
        row.route = (uint32_t)search->given.len;
        set_end(&row.from, leg[-1].reached);
        set_end(&row.to, leg->reached);
        run_deliver(search->run, &row);
        resolver_trim(search->run->resolver);
    }
}

static bool can_afford(const RouteSearch *search, size_t cost)
{
    return search->graph.work + cost <= search->work_limit &&
           search->graph.vertices.len < MOST_VERTICES;
}

/* Says how far a search went that has stopped with only the routes below `bound` surely seen. */
static void note_stop(RouteSearch *search, uint32_t bound, const char *others)
{
    Error *notice = search->run->query->notice;
    if (notice && !notice->message[0])
        error_set(notice, "there may be %s: past %u calls, only the likelier were tried", others,
                  bound ? bound - 1 : 0);
}

/* Reads what it takes to judge the routes. Returns whether there was any of that. */
static bool read_tables(RouteSearch *search, const Walked *walked)
{
    Vertices tables = {0};
    vec_each (const Route, route, &walked->routes)
        walk_unread_tables(route, &tables);
    bool reads = tables.len && search->standard == WALK_PLAUSIBLE;
    if (reads)
        growth_run(&search->graph, tables, FLOW_DOWN);
    vec_free(&tables);
    return reads;
}

/* With routes in hand: emits them, or grows the graph in case a better one is near. */
static void weigh(RouteSearch *search, const Frontier *frontier, const Walked *walked)
{
    if (!search->has_met)
        search->work_limit = search->graph.work + FURTHER_WORK;
    search->has_met = true;
    size_t calls = walked->routes.items[0].legs.len - 1;
    uint32_t bound = frontier_bound(frontier);
    FlowDirection end = frontier_cheaper_end(frontier);
    bool is_slight = search->graph.work + frontier->cost[end] <= SLIGHT_WORK;
    if ((calls > bound && can_afford(search, frontier->cost[end])) ||
        (calls == bound && is_slight)) {
        frontier_grow_nearest(&search->course, frontier, end);
    } else if (calls > bound && can_afford(search, frontier->buds.items[0].cost + LEAST_GROWTH)) {
        frontier_grow_likeliest(&search->course, frontier, search->work_limit - search->graph.work);
    } else {
        if (calls > bound)
            note_stop(search, bound, "shorter routes");
        search->work_limit = calls > bound ? 0 : search->work_limit;
        vec_each (const Route, route, &walked->routes)
            emit_route(search, route);
    }
}

static void note_absence(RouteSearch *search)
{
    const Snapshot *snapshot = search->run->snapshot;
    FileId file = snapshot_find_file(snapshot, search->course.ends[FLOW_UP].items[0]->node.path);
    if (file != FILE_NONE &&
        language_family(snapshot_file(snapshot, file).language) == FAMILY_OTHER)
        error_set(search->run->query->notice,
                  "calls through variables are followed only in C and C++");
    graph_note_limits(&search->graph);
}

/* With none in hand: grows the graph, or returns false if the search is over. */
static bool look_further(RouteSearch *search, const Frontier *frontier, const Walked *walked)
{
    uint32_t bound = frontier_bound(frontier);
    if (walked->passed_over && search->work_limit == MOST_WORK)
        search->work_limit = search->graph.work + PATIENCE;
    /* The two ends read different text, so a small tree is worth asking both. */
    bool is_whole =
        frontier->buds.len == 0 ||
        (bound >= COURSE_FAR && search->graph.work + frontier->buds.items[0].cost > FURTHER_WORK);
    if (!is_whole && can_afford(search, frontier->buds.items[0].cost)) {
        frontier_grow_likeliest(&search->course, frontier, LEAST_GROWTH + search->graph.work / 8);
        return true;
    }
    if (walked->passed_over && search->given.len == 0) {
        search->standard = WALK_ALL;
        return true;
    }
    if (!is_whole)
        note_stop(search, bound, search->given.len ? "more routes" : "a route");
    else if (walked->gave_up)
        error_set(search->run->query->notice, "there were too many ways to try them all");
    else if (search->given.len == 0)
        note_absence(search);
    return false;
}

static void search_routes(RouteSearch *search)
{
    growth_run(&search->graph, search->course.ends[FLOW_DOWN], FLOW_DOWN);
    for (bool goes_on = true;
         goes_on && search->given.len < search->wanted && !run_is_over(search->run);) {
        course_measure(&search->course);
        Frontier frontier = frontier_find(&search->course);
        Walked walked = walk_routes(&search->course, search->standard, search->least_calls,
                                    search->wanted - search->given.len, &search->given);
        if (walked.routes.len == 0)
            goes_on = look_further(search, &frontier, &walked);
        else if (!read_tables(search, &walked))
            weigh(search, &frontier, &walked);
        walk_free(&walked);
        vec_free(&frontier.buds);
    }
}

static bool find_vertices(RouteSearch *search, const Target *target, Vertices *vertices)
{
    Subject subject;
    if (!subject_find_target(search->run, target, &subject))
        return false;
    *vertices = graph_add_entities(&search->graph, search->run->resolver, subject.entities);
    return true;
}

static bool find_end(RouteSearch *search, const Target *target, FlowDirection end)
{
    if (!find_vertices(search, target, &search->course.ends[end]))
        return false;
    if (search->course.ends[end].len == 0)
        error_set(search->run->query->notice, "the tree has no function at the %s of the route",
                  end == FLOW_DOWN ? "start" : "end");
    return true;
}

static bool matches_a_file(const Snapshot *snapshot, Str glob)
{
    for (FileId file = 0; file < snapshot_file_limit(snapshot); file++)
        if (snapshot_file_is_live(snapshot, file) &&
            glob_matches(glob, snapshot_file(snapshot, file).path))
            return true;
    return false;
}

static bool add_waypoint(RouteSearch *search, const Via *via)
{
    vec_push(&search->course.waypoints, (Waypoint){.glob = via->glob});
    Waypoint *waypoint = &vec_last(&search->course.waypoints);
    if (via->target.kind != TARGET_NONE &&
        !find_vertices(search, &via->target, &waypoint->vertices))
        return false;
    return waypoint->vertices.len || matches_a_file(search->run->snapshot, via->glob) ||
           error_set(search->run->error, "--via %.*s is no function, and matches no file",
                     STR_ARG(via->glob));
}

bool routes_emit(Run *run)
{
    const Query *query = run->query;
    RouteSearch search = {run, .wanted = query->routes ? query->routes : USUAL_ROUTES,
                          .least_calls = 1, .work_limit = MOST_WORK};
    graph_open(&search.graph, run);
    search.graph.follows_values = true;
    search.course.graph = &search.graph;
    bool done =
        find_end(&search, &query->target, FLOW_DOWN) && find_end(&search, &query->to, FLOW_UP);
    for (size_t i = 0; done && i < query->via_count; i++)
        done = add_waypoint(&search, &query->vias[i]);
    if (done && search.course.ends[FLOW_DOWN].len && search.course.ends[FLOW_UP].len)
        search_routes(&search);
    map_free(&search.given);
    course_free(&search.course);
    graph_close(&search.graph);
    return done;
}
