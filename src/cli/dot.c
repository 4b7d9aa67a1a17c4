#include "cli/dot.h"

#include "cli/escape.h"

/* JSON's quoting suits Graphviz too. */
static size_t add_node(DotGraph *graph, const RowEnd *end, Buffer *out)
{
    size_t *number = map_get(&graph->numbers, end->key);
    if (number)
        return *number;
    number = arena_new(&graph->arena, size_t, 1);
    *number = graph->numbers.len + 1;
    map_put(&graph->numbers, end->key, number);
    Buffer label = {0};
    row_add_label(end->scope, end->name, &label);
    buffer_printf(out, "  n%zu [label=", *number);
    escape_json(out, buffer_str(&label));
    buffer_add(out, STR("];\n"));
    vec_free(&label);
    return *number;
}

void dot_add(DotGraph *graph, const Row *row, Buffer *out)
{
    if (graph->numbers.len == 0)
        buffer_add(out, STR("digraph wend {\n  rankdir=LR;\n  node [shape=box];\n"));
    size_t from = add_node(graph, &row->from, out);
    size_t to = add_node(graph, &row->to, out);
    if (map_get(&graph->edges, map_key(from, to)))
        return;
    map_put(&graph->edges, map_key(from, to), graph);
    buffer_printf(out, "  n%zu -> n%zu%s", from, to, row->sure ? "" : " [style=dashed");
    if (row->through.len) {
        buffer_add(out, STR(", label="));
        escape_json(out, row->through);
    }
    buffer_add(out, row->sure ? STR(";\n") : STR("];\n"));
}

void dot_close(DotGraph *graph, Buffer *out)
{
    if (graph->numbers.len)
        buffer_add(out, STR("}\n"));
    map_free(&graph->numbers);
    map_free(&graph->edges);
    arena_free(&graph->arena);
}
