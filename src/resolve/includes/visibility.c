#include "resolve/includes/visibility.h"

#include "base/path.h"
#include "resolve/includes/compile_commands.h"
#include "resolve/includes/fragments.h"
#include "resolve/includes/includes.h"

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
    FileIds tied;    /* those that were chosen among equals */
    Strs tied_names; /* theirs, without folders; empty until they are needed */
    EdgeList own;
    VEC(Stage) stages;
} Visibility;

/* A file whose includes are being followed. */
typedef struct {
    FileId id;
    const Edge *next;
    const Edge *end;
} Visit;

static Visit visit_of(Viewpoint *view, Visibility *visibility, FileId id)
{
    const Edges *edges = graph_edges(view, visibility->graph, id);
    return (Visit){id, edges->items, edges->items + edges->len};
}

/* Most edges lead to a file that has been seen. */
static const Edge *skip_seen(const uint8_t *bits, const Edge *edge, const Edge *end)
{
    while (edge < end && !edge->varying && file_bits_have(bits, edge->id))
        edge++;
    return edge;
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
        top->next = skip_seen(bits, top->next, top->end);
        if (top->next == top->end) {
            if (takes_all)
                scratch_push(view, &visibility->order, top->id);
            stack.len--;
            continue;
        }
        Edge edge = *top->next++;
        if (edge.varying)
            edge.id = graph_target(view, top->id, &edge);
        if (edge.is_tied && takes_all && !file_bits_have(bits, edge.id))
            scratch_push(view, &visibility->tied, edge.id);
        if (edge.id != FILE_NONE && (takes_all || !(edge.flags & INCLUDE_CONDITIONAL)) &&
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
    if (edge.is_tied)
        scratch_push(view, &visibility->tied, edge.id);
    walk(view, visibility, visibility->seen, edge.id);
    scratch_push(view, &visibility->stages, (Stage){position, visibility->order.len});
}

static Edge edge_of(Viewpoint *view, const Directive *line)
{
    File *viewer = view->file;
    const Directives *directives = &viewer->unit->directives;
    IncludeChoice choice = includes_choose_line(view, viewer, line);
    return (Edge){
        choice.id, lines_number_at(&viewer->source.lines, file_offset(viewer, line->text.ptr)),
        (directives_is_conditional(directives, line->text.ptr) ? INCLUDE_CONDITIONAL : 0) |
            (directives_condition_at(directives, line->text.ptr) ? INCLUDE_IN_ARM : 0),
        choice.is_tied, NULL};
}

/* Those that the configuration or the compile command puts before the first line. */
static void add_forced(Viewpoint *view, Visibility *visibility)
{
    const Configuration *configuration = view->resolver->configuration;
    FileIds forced = {0};
    for (size_t i = 0; configuration && i < configuration->forced.len; i++)
        vec_push(&forced, snapshot_find_file(view->snapshot, configuration->forced.items[i]));
    commands_forced_includes(view, viewpoint_path(view), &forced);
    vec_each (FileId, id, &forced)
        add_own(view, visibility, (Edge){.id = *id}, view->file->source.text.ptr);
    vec_free(&forced);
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
    add_forced(view, visibility);
    for (size_t i = 0; unit && i < unit->directives.len; i++) {
        const Directive *line = &unit->directives.items[i];
        if (line->type == DIRECTIVE_INCLUDE)
            add_own(view, visibility, edge_of(view, line), line->text.ptr);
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
            if (!(edge->flags & INCLUDE_CONDITIONAL))
                walk(view, visibility, visibility->certain, edge->id);
    }
    return file_bits_have(visibility->certain, id);
}

const EdgeList *visibility_own_edges(Viewpoint *view)
{
    return &visibility_of(view)->own;
}

bool visibility_is_tied(Viewpoint *view, FileId id)
{
    Visibility *visibility = view->file ? visibility_of(view) : NULL;
    if (!visibility || visibility->tied.len == 0)
        return false;
    Strs *names = &visibility->tied_names;
    while (names->len < visibility->tied.len)
        scratch_push(
            view, names,
            path_base(snapshot_file(view->snapshot, visibility->tied.items[names->len]).path));
    Str name = path_base(snapshot_file(view->snapshot, id).path);
    vec_each (const Str, tied, names)
        if (str_equal(*tied, name))
            return true;
    return false;
}
