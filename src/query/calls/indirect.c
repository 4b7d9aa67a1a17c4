#include "query/calls/indirect.h"

#include "query/calls/growth.h"

enum {
    MOST_HOLDERS = 32,        /* on one way */
    MOST_UNTYPED_HOLDERS = 4, /* past these, a `void *` has led into data of every sort */
};

/* A vertex that a value reaches, or comes from, by the best way there. */
typedef struct {
    Vertex *vertex;
    uint32_t guesses; /* arcs that are not sure */
    uint32_t untyped; /* holders that are */
    bool is_dispatched;
    uint32_t arcs;
} Reached;

typedef struct {
    CallGraph *graph;
    FlowDirection direction;
    VEC(Reached) found; /* the starts come first; a vertex comes again for a better way */
    Map best;           /* by number: the least doubt so far */
    Arena arena;
    bool is_cut_short;
} Spread;

static uint32_t doubt_of(Reached reached)
{
    return reached.guesses * (MOST_UNTYPED_HOLDERS + 2) + reached.untyped;
}

static void spread_add(Spread *spread, Reached reached)
{
    uint32_t *best = map_get(&spread->best, reached.vertex->number);
    if (best && *best <= doubt_of(reached))
        return;
    best = best ? best : arena_new(&spread->arena, uint32_t, 1);
    *best = doubt_of(reached);
    map_put(&spread->best, reached.vertex->number, best);
    vec_push(&spread->found, reached);
}

static bool is_best(const Spread *spread, Reached reached)
{
    return *(uint32_t *)map_get(&spread->best, reached.vertex->number) == doubt_of(reached);
}

/* Going down ends at a function, unless that is the virtual method that was called. */
static bool goes_on(Spread *spread, size_t index, size_t starts)
{
    Reached reached = spread->found.items[index];
    const Node *node = &reached.vertex->node;
    if (!node_is_holder(node))
        return spread->direction == FLOW_UP || (index < starts && node_dispatches(node));
    bool is_too_far = reached.untyped > MOST_UNTYPED_HOLDERS || reached.arcs > MOST_HOLDERS;
    spread->is_cut_short |= is_too_far;
    return !is_too_far;
}

/* Follows all arcs but calls, a level at a time. */
static void spread_run(Spread *spread)
{
    size_t starts = spread->found.len;
    Vertices level = {0};
    for (size_t first = 0; first < spread->found.len && !run_is_over(spread->graph->run);) {
        size_t end = spread->found.len;
        level.len = 0;
        for (size_t i = first; i < end; i++)
            if (goes_on(spread, i, starts))
                vec_push(&level, spread->found.items[i].vertex);
        growth_run(spread->graph, level, spread->direction);
        for (; first < end; first++) {
            Reached from = spread->found.items[first];
            const Arcs *arcs = &from.vertex->arcs[spread->direction];
            for (size_t i = 0; i < arcs->len && goes_on(spread, first, starts); i++) {
                const Arc *arc = arcs->items[i];
                Vertex *next = arc_end(arc, spread->direction);
                if (arc->type != FLOW_CALLS)
                    spread_add(spread, (Reached){next, from.guesses + !arc->sure,
                                                 from.untyped + next->node.is_untyped,
                                                 arc->type == FLOW_DISPATCHES, from.arcs + 1});
            }
        }
    }
    vec_free(&level);
}

static void spread_free(Spread *spread)
{
    if (spread->is_cut_short)
        error_set(spread->graph->run->query->notice,
                  "a function was followed through only %d holders in a row, or %d like `void *`",
                  MOST_HOLDERS, MOST_UNTYPED_HOLDERS);
    vec_free(&spread->found);
    map_free(&spread->best);
    arena_free(&spread->arena);
}

void indirect_emit_held(Run *run, const Subject *subject)
{
    CallGraph graph;
    graph_open(&graph, run);
    graph.keeps_definitions = true;
    Spread spread = {&graph, .direction = FLOW_DOWN};
    for (size_t i = 0; i < subject->entities.len; i++) {
        Entities one = {.items = &subject->entities.items[i], .len = 1};
        Vertices start = graph_add_entities(&graph, run->resolver, one);
        if (start.len && node_is_holder(&start.items[0]->node))
            spread_add(&spread, (Reached){start.items[0], .guesses = !subject_is_sure(subject, i)});
        vec_free(&start);
    }
    resolver_trim(run->resolver);
    spread_run(&spread);
    KeptRows held = {0};
    vec_each (Reached, reached, &spread.found)
        vec_each (Row, row, &reached->vertex->definitions.rows) {
            row->sure = reached->guesses == 0 && reached->untyped == 0;
            if (is_best(&spread, *reached))
                kept_add(&held, row);
        }
    vec_sort(&held.rows, row_compare);
    vec_each (Row, row, &held.rows)
        run_emit(run, row);
    kept_free(&held);
    spread_free(&spread);
    graph_note_limits(&graph);
    graph_close(&graph);
}

/* An indirect call, and the function that it may reach. */
typedef struct {
    Arc *arc;
    const Vertex *reached;
    uint32_t doubt;
} IndirectCall;

typedef VEC(IndirectCall) IndirectCalls;

static int by_doubt(const void *first, const void *second)
{
    const IndirectCall *a = first;
    const IndirectCall *b = second;
    if (a->doubt != b->doubt)
        return a->doubt < b->doubt ? -1 : 1;
    int order = arc_compare(&a->arc, &b->arc);
    if (order == 0 && a->reached)
        order = str_compare(a->reached->node.path, b->reached->node.path);
    if (order == 0 && a->reached)
        order = (a->reached->node.offset > b->reached->node.offset) -
                (a->reached->node.offset < b->reached->node.offset);
    return order;
}

static void add_rows(CallGraph *graph, IndirectCalls *calls, KeptRows *rows)
{
    Map listed = {0};
    vec_sort(calls, by_doubt);
    vec_each (IndirectCall, call, calls) {
        uint64_t key = map_key(map_key((uintptr_t)call->arc->path.ptr, call->arc->offset),
                               (uintptr_t)call->reached);
        Row row;
        if (map_get(&listed, key) || !call->arc->is_wanted || run_is_over(graph->run) ||
            !graph_row(graph, call->arc, NULL, &row))
            continue;
        map_put(&listed, key, call);
        if (call->reached)
            graph_name_row(graph, call->reached, &row);
        kept_add(rows, &row);
        resolver_trim(graph->run->resolver);
    }
    map_free(&listed);
    vec_free(calls);
    graph_note_limits(graph);
}

static bool suits_any(const Arc *call, Vertices functions)
{
    bool suits = false;
    vec_each (Vertex *, function, &functions)
        suits |= arc_suits(call, *function);
    return suits;
}

void indirect_add_callers(Run *run, const Subject *subject, KeptRows *rows)
{
    CallGraph graph;
    graph_open(&graph, run);
    Spread spread = {&graph, .direction = FLOW_UP};
    Vertices starts = graph_add_entities(&graph, run_resolver(run), subject->entities);
    vec_each (Vertex *, start, &starts) {
        (*start)->spares_calls = true;
        spread_add(&spread, (Reached){.vertex = *start});
    }
    spread_run(&spread);
    IndirectCalls calls = {0};
    vec_each (Reached, reached, &spread.found)
        vec_each (Arc *, each, &reached->vertex->arcs[FLOW_UP]) {
            Arc *arc = *each;
            Reached whole = {.guesses = reached->guesses + !arc->sure + arc->is_left_out +
                                        arc->is_in_tests,
                             .untyped = reached->untyped};
            if (arc->type == FLOW_CALLS && !reached->vertex->spares_calls &&
                (reached->is_dispatched ? !arc->is_qualified : suits_any(arc, starts)))
                vec_push(&calls, (IndirectCall){arc, NULL, doubt_of(whole)});
        }
    spread_free(&spread);
    add_rows(&graph, &calls, rows);
    vec_free(&starts);
    graph_close(&graph);
}

static bool is_indirect(const Arc *arc)
{
    const Node *called = &arc->to->node;
    return arc->type == FLOW_CALLS &&
           (node_is_holder(called) || (node_dispatches(called) && !arc->is_qualified));
}

static void add_reached(CallGraph *graph, Arc *call, IndirectCalls *calls)
{
    Spread spread = {graph, .direction = FLOW_DOWN};
    spread_add(&spread, (Reached){.vertex = call->to});
    spread_run(&spread);
    vec_each (Reached, reached, &spread.found)
        if (reached->vertex != call->to && !node_is_holder(&reached->vertex->node) &&
            (reached->is_dispatched || arc_suits(call, reached->vertex)))
            vec_push(calls,
                     (IndirectCall){call, reached->vertex, doubt_of(*reached) + !call->sure});
    spread_free(&spread);
}

void indirect_add_callees(Run *run, const Subject *subject, KeptRows *rows)
{
    CallGraph graph;
    graph_open(&graph, run);
    Vertices starts = graph_add_entities(&graph, run_resolver(run), subject->entities);
    size_t functions = 0;
    vec_each (Vertex *, start, &starts)
        if (!node_is_holder(&(*start)->node))
            starts.items[functions++] = *start;
    starts.len = functions;
    growth_run(&graph, starts, FLOW_DOWN);
    /* All the pointers are sought in one pass over the files. */
    Spread all = {&graph, .direction = FLOW_DOWN};
    Arcs indirect = {0};
    vec_each (Vertex *, start, &starts)
        vec_each (Arc *, arc, &(*start)->arcs[FLOW_DOWN])
            if (is_indirect(*arc)) {
                vec_push(&indirect, *arc);
                spread_add(&all, (Reached){.vertex = (*arc)->to});
            }
    spread_run(&all);
    spread_free(&all);
    IndirectCalls calls = {0};
    vec_each (Arc *, arc, &indirect)
        add_reached(&graph, *arc, &calls);
    add_rows(&graph, &calls, rows);
    vec_free(&indirect);
    vec_free(&starts);
    graph_close(&graph);
}
