#include "query/calls/growth.h"

#include "base/memory.h"
#include "query/calls/sieve.h"
#include "query/search/hits.h"
#include "resolve/api/reach.h"
#include "resolve/includes/fragments.h"

enum {
    FEW_FILES = 6,        /* it costs less to read them than to work out which can name a thing */
    OPERATOR_COST = 2000, /* no word marks its uses */
};

/* A file that holds a sought name. */
typedef struct {
    Str path;
    Str name;
} Lead;

typedef struct {
    Str name;
    unsigned bits;
    Str unit;
} MetMacro;

typedef struct Growth Growth;
typedef void GrowthTask(Growth *growth, Worker *worker, size_t number);

struct Growth {
    CallGraph *graph;
    FlowDirection direction;
    Vertices vertices;
    Map keys;
    Map names;            /* as FlowSeek has them */
    Map planned;          /* by a name and a unit, the bits for which their files are leads */
    VEC(Lead) leads;      /* of this round, by path */
    VEC(size_t) firsts;   /* where each file's begin among them, and then their end */
    VEC(MetMacro) macros; /* that it has met, for the next */
    Search unnamed;       /* the calls that flow_at() does not read */
    Arena arena;

    GrowthTask *task;
    size_t count;
    atomic_size_t next;
};

static void work(void *context, unsigned number)
{
    Growth *growth = context;
    Run *run = growth->graph->run;
    Worker *worker = &growth->graph->workers.items[number];
    for (size_t i; !run_is_over(run) && (i = atomic_fetch_add(&growth->next, 1)) < growth->count;) {
        if (run->query->percent)
            atomic_store(run->query->percent, (unsigned)(i * 100 / growth->count));
        (void)worker_resolver(worker);
        growth->task(growth, worker, i);
        resolver_trim(worker->resolver);
    }
    if (worker->tools)
        search_free_tools(worker->tools);
    worker->tools = NULL;
}

static void share_out(Growth *growth, GrowthTask *task, size_t count)
{
    size_t threads = growth->graph->workers.len;
    growth->task = task;
    growth->count = count;
    atomic_store(&growth->next, 0);
    growth->graph->work += count;
    if (count)
        pool_run((unsigned)(threads < count ? threads : count), work, growth);
}

/* Task `number` is that of each vertex in a file, if that vertex is the file's first. */
static void read_homes(Growth *growth, Worker *worker, size_t number)
{
    Vertex **items = growth->vertices.items;
    const char *path = items[number]->node.path.ptr;
    if (number > 0 && items[number - 1]->node.path.ptr == path)
        return;
    for (size_t i = number; i < growth->vertices.len && items[i]->node.path.ptr == path; i++)
        graph_add_links(growth->graph, worker->resolver,
                        flow_at_home(worker->resolver, &items[i]->node, growth->direction),
                        growth->direction == FLOW_DOWN ? items[i] : NULL);
}

static void note_macro(Growth *growth, Str path, Str name, unsigned bits)
{
    Str unit = fragments_is_header(path) ? (Str){0} : path;
    pthread_mutex_lock(&growth->graph->lock);
    vec_push(&growth->macros, (MetMacro){arena_str(&growth->arena, name), bits, unit});
    pthread_mutex_unlock(&growth->graph->lock);
}

static void read_file(Growth *growth, Worker *worker, size_t number)
{
    if (!worker->tools)
        worker->tools = memory_new(1, sizeof(HitFinder));
    HitFinder *finder = worker->tools;
    const Lead *first = &growth->leads.items[growth->firsts.items[number]];
    const Lead *end = &growth->leads.items[growth->firsts.items[number + 1]];
    Search names = {0};
    for (const Lead *lead = first; lead < end; lead++)
        (void)search_name_number(&names, lead->name);
    Source *source = resolver_open(worker->resolver, first->path, NULL);
    bool is_scanned = source && hit_finder_run(finder, &names, source, &worker->error);
    search_free(&names);
    if (!is_scanned)
        return;
    FlowSeek seek = {growth->direction, &growth->keys, &growth->names};
    uint32_t read_to = 0;
    vec_each (const Hit, hit, &finder->hits) {
        Str name = word_at(source->text, hit->offset);
        if (hit->offset < read_to || run_is_over(worker->run) ||
            !sieve_passes(source, hit->offset, name, &seek))
            continue;
        FlowLinks links = flow_at(worker->resolver, source, hit->offset, &seek);
        graph_add_links(growth->graph, worker->resolver, links, NULL);
        if (links.macro.len)
            note_macro(growth, first->path, links.macro, links.macro_bits);
        read_to = links.end;
    }
}

static bool add_call(void *context, Worker *worker, const Occurrence *call)
{
    Growth *growth = context;
    const Site *site = &call->site;
    bool is_handed_on = site->role != ROLE_CALL;
    if (is_handed_on &&
        !(call->entity && call->entity->tagged && kind_is_function(call->entity->kind)))
        return true;
    FlowLink link = {FLOW_CALLS,
                     node_around(worker->resolver, site),
                     call->entity ? node_of_entity(worker->resolver, call->entity) : (Node){0},
                     site->source,
                     site->offset,
                     site->name,
                     .sure = call->sure && !is_handed_on,
                     .is_handed_on = is_handed_on};
    link.in = link.from.key;
    graph_add_links(growth->graph, worker->resolver,
                    (FlowLinks){&link, link.to.sort != NODE_NONE, .is_vague = !call->entity}, NULL);
    return true;
}

static void read_unnamed(Growth *growth, Worker *worker, size_t number)
{
    (void)search_file(&growth->unnamed, worker, growth->unnamed.paths.items[number], add_call,
                      growth);
}

/* Returns whether any of the bits is new. */
static bool add_bits(Growth *growth, Map *map, uint64_t key, unsigned bits)
{
    unsigned *known = map_get(map, key);
    if (!known) {
        known = arena_new(&growth->arena, unsigned, 1);
        map_put(map, key, known);
    }
    bool is_new = (bits & ~*known) != 0;
    *known |= bits;
    return is_new;
}

static bool is_of_c(const Snapshot *snapshot, FileId file)
{
    Family family = language_family(snapshot_file(snapshot, file).language);
    return family != FAMILY_OTHER && family != FAMILY_ASSEMBLY;
}

/* Adds the files that hold the name. `unit` is the source file to which it is private, or empty. */
static void seek_name(Growth *growth, Str name, unsigned bits, Str unit)
{
    (void)add_bits(growth, &growth->names, str_hash(name, 0), bits);
    if (!add_bits(growth, &growth->planned, str_hash(unit, str_hash(name, 0)), bits))
        return;
    const Snapshot *snapshot = growth->graph->run->snapshot;
    FileIds files = {0};
    name = arena_str(&growth->arena, name);
    snapshot_files_holding(snapshot, name, &files);
    if (unit.len && files.len > FEW_FILES)
        reach_keep_sharers(worker_resolver(growth->graph->workers.items), unit, &files);
    vec_each (FileId, file, &files)
        if (is_of_c(snapshot, *file))
            vec_push(&growth->leads, (Lead){snapshot_file(snapshot, *file).path, name});
    vec_free(&files);
}

static void add_stem(Growth *growth, const Node *function, Str stem)
{
    (void)add_bits(growth, &growth->names, str_hash(stem, 0), SOUGHT_STEM);
    vec_push(&growth->leads, (Lead){function->path, stem});
}

/* `KNOB(volume)` may stand for `volume_store`, in the file that defines that. */
static void add_stems(Growth *growth, const Node *function)
{
    const Snapshot *snapshot = growth->graph->run->snapshot;
    Str name = function->name;
    for (size_t i = 1; i < name.len; i++) {
        Str head = str_slice(name, 0, i);
        Str tail = str_from(name, i);
        bool is_joint = name.ptr[i] == '_' || name.ptr[i - 1] == '_' ||
                        (name.ptr[i] <= 'Z' && name.ptr[i - 1] >= 'a');
        if (is_joint && snapshot_has_piece(snapshot, tail))
            add_stem(growth, function, head);
        if (is_joint && snapshot_has_piece(snapshot, head))
            add_stem(growth, function, tail);
    }
}

/* Why its name is sought; 0 if its arcs lie at home. */
static unsigned sought_bits(const Vertex *vertex, FlowDirection direction)
{
    const Node *node = &vertex->node;
    unsigned bare = node->is_selected ? 0 : SOUGHT_BARE;
    if (direction == FLOW_DOWN)
        return node->sort == NODE_SHARED || node->sort == NODE_PARAMETER ? SOUGHT_TARGET | bare : 0;
    if (node->sort == NODE_RESULT)
        return SOUGHT_RESULT | bare;
    if (node->sort != NODE_FUNCTION && node->sort != NODE_SHARED)
        return 0;
    return SOUGHT_VALUE | bare | (vertex->spares_calls ? 0 : SOUGHT_CALLEE);
}

static void plan(Growth *growth, Vertex *vertex)
{
    const Node *node = &vertex->node;
    const Snapshot *snapshot = growth->graph->run->snapshot;
    Resolver *resolver = worker_resolver(growth->graph->workers.items);
    unsigned bits = sought_bits(vertex, growth->direction);
    Str unit = node->is_private ? node->path : (Str){0};
    map_put(&growth->keys, node->key, vertex);
    if (bits && growth->direction == FLOW_UP && !node->is_spelled) {
        const Entity *entity = bits & SOUGHT_CALLEE ? node_entity(resolver, node) : NULL;
        if (entity && entity->tagged && growth->graph->follows_values)
            growth->unnamed.roles |= ROLE_BIT(ROLE_USE);
        if (entity)
            search_add_entity(&growth->unnamed, snapshot, resolver, entity, true);
    } else if (bits) {
        seek_name(growth, node->name, bits, unit);
        if (node->sort == NODE_FUNCTION)
            add_stems(growth, node);
    }
    Strs tables = {0};
    if (growth->direction == FLOW_DOWN && node->sort == NODE_SHARED)
        node_table_names(resolver, node, &tables);
    vec_each (Str, name, &tables)
        seek_name(growth, *name, SOUGHT_TABLE, unit);
    vec_free(&tables);
}

static int by_lead_path(const void *first, const void *second)
{
    return str_compare(((const Lead *)first)->path, ((const Lead *)second)->path);
}

/* The name may stand in a macro's body, so the uses of that macro are read in the next round. */
static void read_rounds(Growth *growth)
{
    while (growth->leads.len && !run_is_over(growth->graph->run)) {
        vec_sort(&growth->leads, by_lead_path);
        growth->firsts.len = 0;
        for (size_t i = 0; i <= growth->leads.len; i++)
            if (i == 0 || i == growth->leads.len ||
                by_lead_path(&growth->leads.items[i - 1], &growth->leads.items[i]) != 0)
                vec_push(&growth->firsts, i);
        share_out(growth, read_file, growth->firsts.len - 1);
        growth->leads.len = 0;
        vec_each (MetMacro, macro, &growth->macros) {
            seek_name(growth, macro->name, macro->bits, macro->unit);
            resolver_trim(growth->graph->workers.items->resolver);
        }
        growth->macros.len = 0;
    }
}

static int by_path(const void *first, const void *second)
{
    return str_compare((*(Vertex *const *)first)->node.path, (*(Vertex *const *)second)->node.path);
}

void growth_run(CallGraph *graph, Vertices vertices, FlowDirection direction)
{
    Growth growth = {graph, direction, .unnamed = {.roles = ROLE_BIT(ROLE_CALL)}};
    vec_each (Vertex *, vertex, &vertices) {
        if (!(*vertex)->is_grown[direction] && (*vertex)->node.sort != NODE_NONE)
            vec_push(&growth.vertices, *vertex);
        (*vertex)->is_grown[direction] = (*vertex)->is_pinned = true;
    }
    vec_sort(&growth.vertices, by_path);
    share_out(&growth, read_homes, growth.vertices.len);
    for (size_t i = 0; i < growth.vertices.len && !run_is_over(graph->run); i++) {
        plan(&growth, growth.vertices.items[i]);
        resolver_trim(graph->workers.items->resolver);
    }
    read_rounds(&growth);
    run_sort_paths(&growth.unnamed.paths);
    share_out(&growth, read_unnamed, growth.unnamed.paths.len);
    vec_free(&growth.leads);
    vec_free(&growth.firsts);
    search_free(&growth.unnamed);
    vec_free(&growth.vertices);
    vec_free(&growth.macros);
    map_free(&growth.keys);
    map_free(&growth.names);
    map_free(&growth.planned);
    arena_free(&growth.arena);
}

uint32_t growth_cost(CallGraph *graph, Vertex *vertex, FlowDirection direction)
{
    enum { MEMBER_FILES_PER_READ = 3 }; /* most never get past the sieve */
    const Node *node = &vertex->node;
    if (vertex->cost[direction])
        return vertex->cost[direction];
    FileIds files = {0};
    unsigned bits = sought_bits(vertex, direction);
    if (bits && !node->is_private)
        snapshot_files_holding(graph->run->snapshot, node->name, &files);
    size_t cost = bits & SOUGHT_BARE ? files.len : files.len / MEMBER_FILES_PER_READ;
    if (bits && str_name_length(node->name) < node->name.len) {
        size_t all = snapshot_file_limit(graph->run->snapshot);
        cost = all < OPERATOR_COST ? all : OPERATOR_COST;
    }
    vec_free(&files);
    return vertex->cost[direction] = (uint32_t)cost + 1;
}
