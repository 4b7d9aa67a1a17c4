#include "query/calls/graph.h"

#include "query/core/path_sorts.h"

void graph_open(CallGraph *graph, Run *run)
{
    *graph = (CallGraph){.run = run};
    pthread_mutex_init(&graph->lock, NULL);
    for (unsigned i = 0; i == 0 || i < run->settings->jobs; i++)
        vec_push(&graph->workers, (Worker){.run = run});
}

void graph_close(CallGraph *graph)
{
    vec_each (Worker, worker, &graph->workers)
        resolver_free(worker->resolver);
    vec_each (Vertex *, vertex, &graph->vertices) {
        vec_free(&(*vertex)->arcs[FLOW_DOWN]);
        vec_free(&(*vertex)->arcs[FLOW_UP]);
        vec_free(&(*vertex)->homes);
        kept_free(&(*vertex)->definitions);
    }
    vec_free(&graph->workers);
    vec_free(&graph->vertices);
    map_free(&graph->by_key);
    map_free(&graph->arcs);
    map_free(&graph->texts);
    arena_free(&graph->arena);
    pthread_mutex_destroy(&graph->lock);
}

/* Equal texts share one copy. */
static Str keep(CallGraph *graph, Str text)
{
    uint64_t key = str_hash(text, 0);
    char *kept = map_get(&graph->texts, key);
    if (!kept) {
        kept = (char *)arena_str(&graph->arena, text).ptr;
        map_put(&graph->texts, key, kept);
    }
    return (Str){kept, text.len};
}

/* Threads come in any order, so the choice among declarations does not depend on that. */
static bool is_better(const Node *node, const Node *other)
{
    int order = str_compare(node->path, other->path);
    if (node->is_defined != other->is_defined)
        return node->is_defined;
    return order ? order < 0 : node->offset < other->offset;
}

static Vertex *vertex_of(CallGraph *graph, const Node *node)
{
    Vertex *vertex = map_get(&graph->by_key, node->key);
    if (vertex && (vertex->is_pinned || !is_better(node, &vertex->node)))
        return vertex;
    if (!vertex) {
        vertex = arena_new(&graph->arena, Vertex, 1);
        vertex->number = graph->vertices.len;
        vec_push(&graph->vertices, vertex);
        map_put(&graph->by_key, node->key, vertex);
    }
    vertex->node = *node;
    vertex->node.name = keep(graph, node->name);
    vertex->node.scope = keep(graph, node->scope);
    vertex->node.path = keep(graph, node->path);
    return vertex;
}

Vertices graph_add_entities(CallGraph *graph, Resolver *resolver, Entities entities)
{
    Vertices added = {0};
    for (size_t i = 0; i < entities.len; i++) {
        Node node = node_of_entity(resolver, &entities.items[i]);
        if (node.sort == NODE_NONE)
            continue;
        vec_push(&added, vertex_of(graph, &node));
        vec_last(&added)->is_pinned = true;
    }
    return added;
}

static void add_arc(CallGraph *graph, const FlowLink *link, Arc arc, Vertex *home)
{
    arc.path = keep(graph, arc.path);
    arc.spelled = keep(graph, arc.spelled);
    arc.from = vertex_of(graph, &link->from);
    arc.to = vertex_of(graph, &link->to);
    if (arc.from == home && arc.type == FLOW_CALLS &&
        (!home->homes.len || vec_last(&home->homes).ptr != arc.path.ptr))
        vec_push(&home->homes, arc.path);
    uint64_t key = map_key(map_key(link->from.key, link->to.key),
                           map_key((uintptr_t)arc.path.ptr + arc.type, arc.offset));
    Arc *kept = map_get(&graph->arcs, key);
    if (kept) {
        kept->sure |= arc.sure;
        return;
    }
    kept = arena_copy(&graph->arena, &arc, sizeof arc);
    map_put(&graph->arcs, key, kept);
    vec_push(&arc.from->arcs[FLOW_DOWN], kept);
    vec_push(&arc.to->arcs[FLOW_UP], kept);
}

static void add_definitions(Resolver *resolver, const Node *node, KeptRows *rows)
{
    const Entity *entity = node_entity(resolver, node);
    Sites sites = entity ? resolve_sites(resolver, entity) : (Sites){0};
    for (size_t i = 0; i < sites.len && sites.items[i].role == sites.items[0].role; i++) {
        Row row = row_of_site(&(RowMaker){0}, &sites.items[i]);
        row_set_entity(&row, entity);
        kept_add(rows, &row);
    }
}

void graph_add_links(CallGraph *graph, Resolver *resolver, FlowLinks links, Vertex *home)
{
    vec_each (const FlowLink, link, &links) {
        Arc arc = {link->type,
                   .offset = link->offset,
                   .spelled = link->spelled,
                   .in = link->in,
                   .arguments = link->arguments,
                   .sure = link->sure,
                   .is_handed_on = link->is_handed_on,
                   .is_qualified = link->is_qualified,
                   .is_wanted = true};
        if (link->source) {
            Site site = {link->source, .offset = link->offset};
            arc.path = link->source->path;
            Condition condition = resolve_condition(&site);
            arc.is_left_out = condition.activity == ACTIVITY_LEFT_OUT;
            site.offset = link->from.offset;
            arc.is_optional = link->type == FLOW_CALLS && link->to.sort == NODE_PARAMETER &&
                              str_equal(link->from.path, arc.path) &&
                              !str_equal(resolve_condition(&site).when, condition.when);
            arc.is_in_tests = path_sorts_is_test(graph->run->settings, arc.path);
            arc.is_wanted = run_wants_path(graph->run, arc.path);
        }
        KeptRows rows = {0};
        if (graph->keeps_definitions && link->to.sort == NODE_FUNCTION)
            add_definitions(resolver, &link->to, &rows);
        pthread_mutex_lock(&graph->lock);
        add_arc(graph, link, arc, home);
        Vertex *to = map_get(&graph->by_key, link->to.key);
        vec_each (const Row, row, &rows.rows)
            kept_add(&to->definitions, row);
        pthread_mutex_unlock(&graph->lock);
        kept_free(&rows);
    }
    if (links.is_vague) {
        pthread_mutex_lock(&graph->lock);
        graph->is_vague = true;
        pthread_mutex_unlock(&graph->lock);
    }
}

int arc_compare(const void *first, const void *second)
{
    const Arc *a = *(Arc *const *)first;
    const Arc *b = *(Arc *const *)second;
    int order = str_compare(a->path, b->path);
    if (order == 0)
        order = (a->offset > b->offset) - (a->offset < b->offset);
    return order ? order
                 : (a->to->node.key > b->to->node.key) - (a->to->node.key < b->to->node.key);
}

bool graph_row(CallGraph *graph, const Arc *call, const Vertex *reached, Row *row)
{
    Resolver *resolver = run_resolver(graph->run);
    Source *source = resolver_open(resolver, call->path, NULL);
    if (!source || call->offset >= source->text.len)
        return false;
    Site site = resolve_site(resolver, source, call->offset);
    if (site.name.len == 0) /* an operator */
        site = resolve_sign(resolver, source, call->offset);
    *row = row_of_site(&(RowMaker){0}, &site);
    row->role = call->is_handed_on ? ROLE_USE : ROLE_CALL;
    row->kind = row->scope = (Str){0};
    row->in = row->in.len ? row->in : call->from->node.name;
    row->sure = call->sure && call->to == reached;
    row->through = call->to == reached ? (Str){0} : call->spelled;
    return true;
}

void graph_name_row(CallGraph *graph, const Vertex *reached, Row *row)
{
    const Node *node = &reached->node;
    row->name = node->name;
    row->kind = kind_name(node->kind);
    row->scope = node->scope;
    Source *source =
        node->entity ? resolver_open(run_resolver(graph->run), node->path, NULL) : NULL;
    Line line = source ? lines_at_offset(&source->lines, node->offset) : (Line){0};
    if (source)
        row->reached =
            (Target){TARGET_PLACE, .path = node->path, .line = line.line, .column = line.column};
}

void graph_note_limits(CallGraph *graph)
{
    Error *notice = graph->run->query->notice;
    if (notice && !notice->message[0] && graph->is_vague)
        error_set(notice,
                  "a member of an unknown object was not followed where over %d have its name",
                  FLOW_MOST_GUESSES);
    vec_each (Worker, worker, &graph->workers)
        run_note_limits(graph->run, worker->resolver);
}
