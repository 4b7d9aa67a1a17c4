#include "resolve/includes/graph.h"

#include "resolve/includes/architectures.h"
#include "resolve/includes/compile_commands.h"
#include "resolve/includes/includes.h"
#include "resolve/includes/nearness.h"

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

static const Edges *read_edges(Viewpoint *view, FileId id)
{
    Includes includes = {0};
    snapshot_includes(view->snapshot, id, &includes);
    Str from = snapshot_file(view->snapshot, id).path;
    Edges *edges =
        arena_alloc(&view->resolver->lasting, sizeof *edges + includes.len * sizeof(Edge));
    vec_each (Include, include, &includes) {
        if (includes_vary(view, from, include)) {
            VaryingInclude *kept = arena_new(&view->resolver->lasting, VaryingInclude, 1);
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

const Edges *graph_edges(Viewpoint *view, Graph *graph, FileId id)
{
    Graph *page = &graph[id / PAGE_FILES];
    if (!page->files)
        page->files = arena_new(&view->resolver->lasting, const Edges *, PAGE_FILES);
    if (!page->files[id % PAGE_FILES])
        page->files[id % PAGE_FILES] = read_edges(view, id);
    return page->files[id % PAGE_FILES];
}

Graph *graph_for(Viewpoint *view)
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
