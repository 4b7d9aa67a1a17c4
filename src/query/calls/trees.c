#include "query/calls/trees.h"

#include "query/core/subject.h"

enum { MOST_LEVELS = 1000 };

typedef struct {
    Run *run;
    Map opened; /* by key */
} TreeWalk;

Target trees_branch(QueryKind kind, const Row *row)
{
    if (kind == QUERY_CALLERS)
        return row->in_place;
    if (kind == QUERY_INCLUDERS)
        return (Target){TARGET_PLACE, .path = row->path};
    if (row->through.len)
        return row->reached;
    /* No place spells a pasted name. */
    if (row->role == ROLE_CALL && row->length < row->name.len &&
        str_name_length(row->name) == row->name.len)
        return (Target){TARGET_NAME, .text = row->name};
    return (Target){TARGET_PLACE, .path = row->path, .line = row->line, .column = row->column};
}

static RowEnd end_of_entity(Run *run, const Entity *entity)
{
    return (RowEnd){entity->key, arena_str(&run->arena, entity->scope),
                    arena_str(&run->arena, entity->name)};
}

/* What a row stands for. `*opens` is cleared if that has no level below. */
static RowEnd end_of_row(Run *run, const Row *row, Target branch, bool *opens)
{
    QueryKind kind = run->query->kind;
    Str name = kind == QUERY_CALLERS ? row->in : row->name;
    if (kind == QUERY_INCLUDERS || name.len == 0) {
        *opens = kind == QUERY_INCLUDERS;
        return (RowEnd){str_hash(row->path, 0), .name = row->path};
    }
    Source *source = branch.line ? resolver_open(run_resolver(run), branch.path, NULL) : NULL;
    Line line = source ? lines_at_number(&source->lines, branch.line) : (Line){0};
    Entities meant = source ? resolve_at(run->resolver, source, subject_offset(line, branch.column))
                            : (Entities){0};
    if (branch.kind == TARGET_NAME)
        meant = resolve_name(run_resolver(run), (Str){0}, branch.text);
    /* The callees of a guess would pass for the function's own. */
    *opens = meant.len && (kind != QUERY_CALLEES || meant.len == 1 || !meant.any_member);
    RowEnd end =
        *opens ? end_of_entity(run, meant.items) : (RowEnd){str_hash(name, 1), .name = name};
    if (source)
        resolver_trim(run->resolver);
    return end;
}

static bool keep_row(void *rows, const Row *row)
{
    kept_add(rows, row);
    return true;
}

static bool emit_level(TreeWalk *tree, Target target, RowEnd parent, uint32_t depth)
{
    Run *run = tree->run;
    Query query = *run->query;
    query.target = target;
    query.depth = 0;
    query.terse = false;
    KeptRows level = {0};
    bool done =
        query_run(run->snapshot, run->settings, &query, keep_row, &level, run->cancel, run->error);
    bool points_down = query.kind == QUERY_CALLEES || query.kind == QUERY_BASES;
    for (size_t i = 0; done && i < level.rows.len && !run_is_over(run); i++) {
        Row *row = &level.rows.items[i];
        Target branch = trees_branch(query.kind, row);
        bool opens;
        RowEnd end = end_of_row(run, row, branch, &opens);
        row->depth = depth;
        row->from = points_down ? parent : end;
        row->to = points_down ? end : parent;
        run_deliver(run, row);
        if (!opens || depth >= run->query->depth || map_get(&tree->opened, end.key))
            continue;
        map_put(&tree->opened, end.key, tree);
        if (depth < MOST_LEVELS)
            done = emit_level(tree, branch, end, depth + 1);
        else
            error_set(query.notice, "the tree was opened to only %d levels", MOST_LEVELS);
    }
    kept_free(&level);
    return done;
}

bool trees_emit(Run *run)
{
    const Target *target = &run->query->target;
    RowEnd root = {str_hash(target->path, 0), .name = target->path};
    Subject subject = {0};
    if (run->query->kind != QUERY_INCLUDERS && !subject_find(run, &subject))
        return false;
    if (subject.entities.len)
        root = end_of_entity(run, subject.entities.items);
    else if (subject.name.len)
        root.name = arena_str(&run->arena, subject.name);
    TreeWalk tree = {.run = run};
    map_put(&tree.opened, root.key, &tree);
    for (size_t i = 0; i < subject.entities.len; i++)
        map_put(&tree.opened, subject.entities.items[i].key, &tree);
    bool done = emit_level(&tree, *target, root, 1);
    map_free(&tree.opened);
    return done;
}
