/* What a file sees through its includes, and in which order. */
#include "resolve/includes.h"
#include "resolve/nearness.h"

typedef struct {
    FileId id;
    bool is_conditional;
} Edge;

typedef struct {
    size_t len;
    Edge items[];
} Edges;

/* From each file to those that it includes, for viewers of one architecture. It is filled as it is
 * used, a page at a time. */
enum { PAGE_FILES = 64 };
typedef const Edges **Graph;

/* One of the viewer's own #include lines, and how many files are finished after it. */
typedef struct {
    const char *position;
    size_t finished;
} Stage;

typedef struct Reach {
    const File *viewer;
    Graph *graph;
    uint8_t *seen;    /* a bit for each file */
    uint8_t *certain; /* likewise; NULL until it is needed */
    FileIds order;
    VEC(Edge) own;
    VEC(Stage) stages;
} Reach;

static bool has_bit(const uint8_t *bits, FileId id)
{
    return bits[id / 8] & (1U << id % 8);
}

/* Returns whether it was clear. */
static bool set_bit(uint8_t *bits, FileId id)
{
    bool was_clear = !has_bit(bits, id);
    bits[id / 8] |= 1U << id % 8;
    return was_clear;
}

static uint8_t *new_bits(Resolver *resolver)
{
    return arena_alloc(&resolver->scratch, snapshot_file_limit(resolver->snapshot) / 8 + 1);
}

static const Edges *read_edges(Resolver *resolver, FileId id)
{
    Includes includes = {0};
    snapshot_includes(resolver->snapshot, id, &includes);
    Str from = snapshot_file(resolver->snapshot, id).path;
    Edges *edges = arena_alloc(&resolver->lasting, sizeof *edges + includes.len * sizeof(Edge));
    vec_each (Include, include, &includes) {
        FileId target =
            includes_find(resolver, from, include->path, include->flags & INCLUDE_ANGLED);
        if (target == FILE_NONE)
            continue;
        /* A header that asks for another architecture's has none for this one. */
        Str path = snapshot_file(resolver->snapshot, target).path;
        if (nearness_architecture_fit(resolver, path) >= 0 ||
            str_contains(include->path, nearness_architecture(resolver, path)) ||
            nearness_shared(from, path) > 0)
            edges->items[edges->len++] = (Edge){target, include->flags & INCLUDE_CONDITIONAL};
    }
    vec_free(&includes);
    return edges;
}

static const Edges *edges_of(Resolver *resolver, Reach *reach, FileId id)
{
    Graph *page = &reach->graph[id / PAGE_FILES];
    if (!*page)
        *page = arena_new(&resolver->lasting, const Edges *, PAGE_FILES);
    if (!(*page)[id % PAGE_FILES])
        (*page)[id % PAGE_FILES] = read_edges(resolver, id);
    return (*page)[id % PAGE_FILES];
}

static Graph *graph_for(Resolver *resolver, const File *viewer)
{
    uint64_t key = resolver_key(
        NOTE_INCLUDED, str_hash(nearness_architecture(resolver, viewer->source.path), 0), NULL);
    Graph *graph = map_get(&resolver->known, key);
    if (!graph) {
        graph = arena_new(&resolver->lasting, Graph,
                          snapshot_file_limit(resolver->snapshot) / PAGE_FILES + 1);
        map_put(&resolver->known, key, graph);
    }
    return graph;
}

/* A file whose includes are being followed. */
typedef struct {
    FileId id;
    const Edge *next;
    const Edge *end;
} Visit;

static Visit visit_of(Resolver *resolver, Reach *reach, FileId id)
{
    const Edges *edges = edges_of(resolver, reach, id);
    return (Visit){id, edges->items, edges->items + edges->len};
}

/* Marks in `bits` what `first` leads to. Only the walk of all files records their order. */
static void walk(Resolver *resolver, Reach *reach, uint8_t *bits, FileId first)
{
    bool takes_all = bits == reach->seen;
    VEC(Visit) stack = {0};
    if (set_bit(bits, first))
        vec_push(&stack, visit_of(resolver, reach, first));
    while (stack.len) {
        Visit *top = &vec_last(&stack);
        if (top->next == top->end) {
            if (takes_all)
                scratch_push(resolver, &reach->order, top->id);
            stack.len--;
            continue;
        }
        Edge edge = *top->next++;
        if ((takes_all || !edge.is_conditional) && set_bit(bits, edge.id))
            vec_push(&stack, visit_of(resolver, reach, edge.id));
    }
    vec_free(&stack);
}

static void add_own(Resolver *resolver, Reach *reach, Edge edge, const char *position)
{
    if (edge.id == FILE_NONE)
        return;
    scratch_push(resolver, &reach->own, edge);
    walk(resolver, reach, reach->seen, edge.id);
    scratch_push(resolver, &reach->stages, (Stage){position, reach->order.len});
}

/* The viewer's own lines are read from its text, which may be newer than the index. */
static Reach *work_out(Resolver *resolver, File *viewer, uint64_t key)
{
    Reach *reach = arena_new(&resolver->scratch, Reach, 1);
    *reach = (Reach){viewer, graph_for(resolver, viewer), .seen = new_bits(resolver)};
    map_put(&resolver->memo, key, reach);
    if (viewer->source.file != FILE_NONE)
        set_bit(reach->seen, viewer->source.file);
    const Unit *unit = file_unit(viewer);
    const Host *host = includes_host(resolver, viewer);
    if (host)
        add_own(resolver, reach, (Edge){.id = host->file->source.file}, viewer->source.text.ptr);
    for (size_t i = 0; unit && i < unit->directives.len; i++) {
        const Directive *line = &unit->directives.items[i];
        if (line->type == DIRECTIVE_INCLUDE)
            add_own(resolver, reach,
                    (Edge){includes_target(resolver, viewer, line),
                           directives_is_conditional(&unit->directives, line->text.ptr)},
                    line->text.ptr);
    }
    return reach;
}

static Reach *reach_of_viewer(Resolver *resolver)
{
    if (!resolver->reach || resolver->reach->viewer != resolver->viewer) {
        uint64_t key = resolver_key(NOTE_REACH, 0, resolver->viewer);
        Reach *reach = map_get(&resolver->memo, key);
        resolver->reach = reach ? reach : work_out(resolver, resolver->viewer, key);
    }
    return resolver->reach;
}

bool includes_is_visible(Resolver *resolver, FileId id)
{
    return resolver->viewer && id != FILE_NONE && has_bit(reach_of_viewer(resolver)->seen, id);
}

size_t includes_order(Resolver *resolver, FileId id)
{
    if (!includes_is_visible(resolver, id))
        return SIZE_MAX;
    const FileIds *order = &reach_of_viewer(resolver)->order;
    size_t place = 0;
    while (place < order->len && order->items[place] != id)
        place++;
    return place;
}

bool includes_precedes(Resolver *resolver, FileId id, const char *position)
{
    const Reach *reach = reach_of_viewer(resolver);
    size_t stages = reach->stages.len;
    while (stages && reach->stages.items[stages - 1].position > position)
        stages--;
    return stages == reach->stages.len ||
           (stages && includes_order(resolver, id) < reach->stages.items[stages - 1].finished);
}

bool includes_is_certain(Resolver *resolver, FileId id)
{
    if (!includes_is_visible(resolver, id))
        return false;
    Reach *reach = reach_of_viewer(resolver);
    if (!reach->certain) {
        reach->certain = new_bits(resolver);
        if (reach->viewer->source.file != FILE_NONE)
            set_bit(reach->certain, reach->viewer->source.file);
        vec_each (Edge, edge, &reach->own)
            if (!edge->is_conditional)
                walk(resolver, reach, reach->certain, edge->id);
    }
    return has_bit(reach->certain, id);
}
