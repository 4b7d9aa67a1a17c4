#include "query/browser/tally.h"

#include "base/memory.h"
#include "query/core/path_sorts.h"
#include "query/core/subject.h"

/* Equal for the calls that make one node. */
static uint64_t node_key(const Tally *tally, const Row *call)
{
    uint64_t key = str_hash(call->through, call->sure);
    if (tally->kind == QUERY_CALLEES)
        return str_hash(call->name, str_hash(call->scope, map_key(key, call->entity)));
    const Target *caller = &call->in_place;
    uint64_t place = caller->line ? map_key(caller->line, caller->column) : call->line;
    return str_hash(call->path, map_key(key, place));
}

static Source *open_afresh(Tally *tally, Str path)
{
    if (!tally->resolver)
        tally->resolver = resolver_new(tally->snapshot, tally->settings);
    resolver_trim(tally->resolver);
    return resolver_open(tally->resolver, path, NULL);
}

/* The class of a caller stands only in its definition. */
static Str scope_of_caller(Tally *tally, const Row *call)
{
    const Target *caller = &call->in_place;
    if (caller->kind == TARGET_NONE || str_ends_with(caller->path, STR(".c")))
        return (Str){0};
    Source *source = open_afresh(tally, caller->path);
    if (!source)
        return (Str){0};
    Line line = lines_at_number(&source->lines, caller->line);
    Site site = resolve_site(tally->resolver, source, subject_offset(line, caller->column));
    return str_equal(site.kind, kind_name(KIND_METHOD)) ? site.scope : (Str){0};
}

static void pass_node(Tally *tally, const Row *calls, size_t count, TallySort sort)
{
    if (tally->is_stopped || count == 0)
        return;
    Buffer label = {0};
    if (tally->kind == QUERY_CALLERS)
        row_add_label(scope_of_caller(tally, calls), calls->in, &label);
    else
        row_add_label(str_equal(calls->kind, kind_name(KIND_METHOD)) ? calls->scope : (Str){0},
                      calls->name, &label);
    tally->is_stopped =
        !tally->sink(tally->context, &(TallyNode){calls, count, buffer_str(&label), sort});
    vec_free(&label);
}

static TallySort sort_of(Tally *tally, const Row *call)
{
    if (str_equal(call->kind, kind_name(KIND_MACRO)))
        return TALLY_MACRO;
    bool is_doubtful =
        tally->kind == QUERY_CALLEES && !call->kind.len && call->length == call->name.len;
    Source *source = is_doubtful ? open_afresh(tally, call->path) : NULL;
    if (!source)
        return TALLY_FUNCTION;
    uint32_t offset = subject_offset(lines_at_number(&source->lines, call->line), call->column);
    return resolve_at(tally->resolver, source, offset).len ? TALLY_FUNCTION : TALLY_OUTSIDE;
}

/* In the order of each node's first call. */
static void pass_held(Tally *tally)
{
    typedef VEC(Row) Calls;
    Calls *nodes = memory_new(tally->held.rows.len + 1, sizeof *nodes);
    size_t count = 0;
    Map by_key = {0};
    vec_each (const Row, call, &tally->held.rows) {
        Calls *node = map_get(&by_key, node_key(tally, call));
        node = node ? node : &nodes[count++];
        map_put(&by_key, node_key(tally, call), node);
        vec_push(node, *call);
    }
    TallySort *sorts = memory_new(count + 1, sizeof *sorts);
    for (size_t i = 0; i < count; i++)
        sorts[i] = nodes[i].len ? sort_of(tally, nodes[i].items) : TALLY_FUNCTION;
    for (TallySort sort = TALLY_FUNCTION; sort <= TALLY_OUTSIDE; sort++)
        for (size_t i = 0; i < count; i++)
            if (sorts[i] == sort)
                pass_node(tally, nodes[i].items, nodes[i].len, sort);
    free(sorts);
    for (size_t i = 0; i < count; i++)
        vec_free(&nodes[i]);
    free(nodes);
    map_free(&by_key);
    kept_free(&tally->held);
}

static void pass_open(Tally *tally)
{
    pass_node(tally, tally->open.rows.items, tally->open.rows.len, TALLY_FUNCTION);
    kept_free(&tally->open);
}

bool tally_add(Tally *tally, const Row *call)
{
    uint64_t key = node_key(tally, call);
    uint64_t line =
        str_hash(call->path, map_key(call->line, tally->kind == QUERY_CALLEES ? key : 0));
    if (map_get(&tally->lines, line))
        return !tally->is_stopped;
    map_put(&tally->lines, line, tally);
    if (tally->open.rows.len && node_key(tally, tally->open.rows.items) != key)
        pass_open(tally);
    if (tally->kind == QUERY_CALLERS && tally->held.rows.len &&
        tally->held.rows.items[0].sure != call->sure)
        pass_held(tally);
    /* Indirect calls come by likelihood, so those of one function may lie apart. */
    bool waits = tally->kind == QUERY_CALLEES || call->through.len ||
                 path_sorts_is_test(tally->settings, call->path);
    kept_add(waits ? &tally->held : &tally->open, call);
    return !tally->is_stopped;
}

void tally_finish(Tally *tally)
{
    pass_open(tally);
    pass_held(tally);
    map_free(&tally->lines);
    resolver_free(tally->resolver);
    tally->resolver = NULL;
}
