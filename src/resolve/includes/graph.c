#include "resolve/includes/graph.h"

#include "resolve/includes/architectures.h"
#include "resolve/includes/compile_commands.h"
#include "resolve/includes/includes.h"
#include "resolve/includes/nearness.h"
#include "store/unsaved.h"

enum { PAGE_FILES = 64 };

/* The answer for the last viewer is kept, since neighbours usually have the same flags. */
struct VaryingInclude {
    Include include;
    const SearchFolder *folders;
    FileId target;
};

struct IncludePage {
    const Edges **files;
};

static const Edges *read_edges(Viewpoint *view, FileId id, Arena *arena)
{
    Includes includes = {0};
    snapshot_includes(view->snapshot, id, &includes);
    Str from = snapshot_file(view->snapshot, id).path;
    Edges *edges = arena_alloc(arena, sizeof *edges + includes.len * sizeof(Edge));
    vec_each (Include, include, &includes) {
        if (includes_vary(view, from, include)) {
            VaryingInclude *kept = arena_new(arena, VaryingInclude, 1);
            *kept = (VaryingInclude){*include, NULL, FILE_NONE};
            edges->items[edges->len++] =
                (Edge){FILE_NONE, include->line, include->flags, false, kept};
            continue;
        }
        IncludeChoice choice = includes_choose(view, viewpoint_path(view), from, include);
        FileId target = choice.id;
        if (target == FILE_NONE)
            continue;
        /* A header that asks for another architecture's has none for this one. */
        Str path = snapshot_file(view->snapshot, target).path;
        if (architectures_fit(view, path) >= 0 ||
            str_contains(include->path, architectures_of_path(view, path)) ||
            nearness_shared(from, path) > 0)
            edges->items[edges->len++] =
                (Edge){target, include->line, include->flags, choice.is_tied, NULL};
    }
    vec_free(&includes);
    return edges;
}

static const Edges *edges_of_unsaved(Viewpoint *view, const Graph *graph, FileId id)
{
    MEMO(const Edges *, files, MEMO_LASTING);
    uint64_t key = memo_key(graph, NULL, id);
    const Edges **edges = memo_find(view, files, key);
    if (!edges) {
        edges = memo_begin(view, files, key);
        *edges = read_edges(view, id, &view->resolver->lasting);
    }
    return *edges;
}

const Edges *graph_edges(Viewpoint *view, Graph *graph, FileId id)
{
    Arena *arena = &view->resolver->graph_arena;
    Graph *page = &graph[id / PAGE_FILES];
    if (!page->files)
        page->files = arena_new(arena, const Edges *, PAGE_FILES);
    const Edges **edges = &page->files[id % PAGE_FILES];
    if (!*edges && unsaved_owns_entry(view->snapshot, id))
        return edges_of_unsaved(view, graph, id);
    if (!*edges)
        *edges = read_edges(view, id, arena);
    return *edges;
}

Graph *graph_for(Viewpoint *view)
{
    Resolver *resolver = view->resolver;
    uint64_t key = str_hash(architectures_of_path(view, viewpoint_path(view)),
                            commands_cover(view, viewpoint_path(view)));
    Graph *graph = map_get(&resolver->graphs, key);
    if (!graph) {
        graph = arena_new(&resolver->graph_arena, Graph,
                          snapshot_file_limit(view->snapshot) / PAGE_FILES + 1);
        map_put(&resolver->graphs, key, graph);
    }
    return graph;
}

FileId graph_target(Viewpoint *view, FileId from, const Edge *edge)
{
    VaryingInclude *varying = edge->varying;
    if (!varying)
        return edge->id;
    const SearchFolder *folders = commands_options(view, viewpoint_path(view)).includes.folders;
    if (!folders || varying->folders != folders)
        varying->target =
            includes_find(view, viewpoint_path(view), snapshot_file(view->snapshot, from).path,
                          &varying->include);
    varying->folders = folders;
    return varying->target;
}
