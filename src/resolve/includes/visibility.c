#include "resolve/includes/visibility.h"

#include "resolve/includes/architectures.h"
#include "resolve/includes/compile_commands.h"
#include "resolve/includes/fragments.h"
#include "resolve/includes/includes.h"
#include "resolve/includes/nearness.h"

typedef struct {
    FileId id;
    bool is_conditional;
    const Include *varying; /* if not NULL, `id` depends on the viewer's compile command */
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

typedef struct Visibility {
    const File *viewer;
    Graph *graph;
    uint8_t *seen;    /* a bit for each file */
    uint8_t *certain; /* likewise; NULL until it is needed */
    FileIds order;
    VEC(Edge) own;
    VEC(Stage) stages;
} Visibility;

static const Edges *read_edges(Viewpoint *view, FileId id)
{
    Includes includes = {0};
    snapshot_includes(view->snapshot, id, &includes);
    Str from = snapshot_file(view->snapshot, id).path;
    Edges *edges =
        arena_alloc(&view->resolver->lasting, sizeof *edges + includes.len * sizeof(Edge));
    vec_each (Include, include, &includes) {
        bool is_conditional = include->flags & INCLUDE_CONDITIONAL;
        if (includes_vary(view, from, include)) {
            const Include *kept = arena_copy(&view->resolver->lasting, include, sizeof *include);
            edges->items[edges->len++] = (Edge){FILE_NONE, is_conditional, kept};
            continue;
        }
        FileId target = includes_find(view, viewpoint_path(view), from, include);
        if (target == FILE_NONE)
            continue;
        /* A header that asks for another architecture's has none for this one. */
        Str path = snapshot_file(view->snapshot, target).path;
        if (architectures_fit(view, path) >= 0 ||
            str_contains(include->path, architectures_of_path(view, path)) ||
            nearness_shared(from, path) > 0)
            edges->items[edges->len++] = (Edge){target, is_conditional, NULL};
    }
    vec_free(&includes);
    return edges;
}

static const Edges *edges_of(Viewpoint *view, Visibility *visibility, FileId id)
{
    Graph *page = &visibility->graph[id / PAGE_FILES];
    if (!*page)
        *page = arena_new(&view->resolver->lasting, const Edges *, PAGE_FILES);
    if (!(*page)[id % PAGE_FILES])
        (*page)[id % PAGE_FILES] = read_edges(view, id);
    return (*page)[id % PAGE_FILES];
}

static Graph *graph_for(Viewpoint *view)
{
    MEMO(Graph *, graphs, MEMO_LASTING);
    uint64_t key = str_hash(architectures_of_path(view, viewpoint_path(view)),
                            commands_cover(view, viewpoint_path(view)));
    Graph **graph = memo_find(view, graphs, key);
    if (!graph) {
        graph = memo_begin(view, graphs, key);
        *graph = arena_new(&view->resolver->lasting, Graph,
                           snapshot_file_limit(view->snapshot) / PAGE_FILES + 1);
    }
    return *graph;
}

/* A file whose includes are being followed. */
typedef struct {
    FileId id;
    const Edge *next;
    const Edge *end;
} Visit;

static Visit visit_of(Viewpoint *view, Visibility *visibility, FileId id)
{
    const Edges *edges = edges_of(view, visibility, id);
    return (Visit){id, edges->items, edges->items + edges->len};
}

/* Marks in `bits` what `first` leads to. Only the walk of all files records their order. */
static void walk(Viewpoint *view, Visibility *visibility, uint8_t *bits, FileId first)
{
    bool takes_all = bits == visibility->seen;
    VEC(Visit) stack = {0};
    if (file_bits_add(bits, first))
        vec_push(&stack, visit_of(view, visibility, first));
    while (stack.len) {
        Visit *top = &vec_last(&stack);
        if (top->next == top->end) {
            if (takes_all)
                scratch_push(view, &visibility->order, top->id);
            stack.len--;
            continue;
        }
        Edge edge = *top->next++;
        if (edge.varying)
            edge.id = includes_find(view, viewpoint_path(view),
                                    snapshot_file(view->snapshot, top->id).path, edge.varying);
        if (edge.id != FILE_NONE && (takes_all || !edge.is_conditional) &&
            file_bits_add(bits, edge.id))
            vec_push(&stack, visit_of(view, visibility, edge.id));
    }
    vec_free(&stack);
}

static void add_own(Viewpoint *view, Visibility *visibility, Edge edge, const char *position)
{
    if (edge.id == FILE_NONE)
        return;
    scratch_push(view, &visibility->own, edge);
    walk(view, visibility, visibility->seen, edge.id);
    scratch_push(view, &visibility->stages, (Stage){position, visibility->order.len});
}

/* The viewer's own lines are read from its text, which may be newer than the index. */
static Visibility *work_out(Viewpoint *view)
{
    File *viewer = view->file;
    Visibility *visibility = arena_new(view->scratch, Visibility, 1);
    *visibility = (Visibility){viewer, graph_for(view), .seen = file_bits_new(view)};
    view->visibility = visibility;
    if (viewer->source.file != FILE_NONE)
        file_bits_add(visibility->seen, viewer->source.file);
    const Unit *unit = file_unit(viewer);
    const Host *host = fragments_host(view, viewer);
    if (host)
        add_own(view, visibility, (Edge){.id = host->file->source.file}, viewer->source.text.ptr);
    FileIds forced = {0};
    commands_forced_includes(view, viewer->source.path, &forced);
    vec_each (FileId, id, &forced)
        add_own(view, visibility, (Edge){.id = *id}, viewer->source.text.ptr);
    vec_free(&forced);
    for (size_t i = 0; unit && i < unit->directives.len; i++) {
        const Directive *line = &unit->directives.items[i];
        if (line->type == DIRECTIVE_INCLUDE)
            add_own(view, visibility,
                    (Edge){includes_target(view, viewer, line),
                           directives_is_conditional(&unit->directives, line->text.ptr), NULL},
                    line->text.ptr);
    }
    return visibility;
}

static Visibility *visibility_of(Viewpoint *view)
{
    Viewpoint *own = viewpoint_from(view, view->file);
    return own->visibility ? own->visibility : work_out(own);
}

bool visibility_sees(Viewpoint *view, FileId id)
{
    return view->file && id != FILE_NONE && file_bits_have(visibility_of(view)->seen, id);
}

size_t visibility_order(Viewpoint *view, FileId id)
{
    if (!visibility_sees(view, id))
        return SIZE_MAX;
    const FileIds *order = &visibility_of(view)->order;
    size_t place = 0;
    while (place < order->len && order->items[place] != id)
        place++;
    return place;
}

bool visibility_precedes(Viewpoint *view, FileId id, const char *position)
{
    const Visibility *visibility = visibility_of(view);
    size_t stages = visibility->stages.len;
    while (stages && visibility->stages.items[stages - 1].position > position)
        stages--;
    return stages == visibility->stages.len ||
           (stages && visibility_order(view, id) < visibility->stages.items[stages - 1].finished);
}

bool visibility_is_certain(Viewpoint *view, FileId id)
{
    if (!visibility_sees(view, id))
        return false;
    Visibility *visibility = visibility_of(view);
    if (!visibility->certain) {
        visibility->certain = file_bits_new(view);
        if (visibility->viewer->source.file != FILE_NONE)
            file_bits_add(visibility->certain, visibility->viewer->source.file);
        vec_each (Edge, edge, &visibility->own)
            if (!edge->is_conditional)
                walk(view, visibility, visibility->certain, edge->id);
    }
    return file_bits_have(visibility->certain, id);
}
