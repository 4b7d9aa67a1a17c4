/* Trees of calls and of types, a level at a time. An item stands for the name that it selects. */
#include "lsp/handlers.h"

#include "base/path.h"
#include "lsp/kinds.h"
#include "query/browser/inspect.h"
#include "query/calls/trees.h"

/* An item, and the calls that lead to it or from it. */
typedef struct {
    Target place; /* with no line, a file: its calls stand outside any function */
    Str name;
    Str kind; /* or empty, for that of the name at the place */
    VEC(const Row *) calls;
} HierarchyNode;

/* Start zeroed. */
typedef struct {
    VEC(HierarchyNode *) nodes;
    Map by_place;
    Arena arena;
} HierarchyLevel;

static HierarchyNode *node_at(HierarchyLevel *level, Target place, Str name, Str kind)
{
    uint64_t key = str_hash(place.path, map_key(place.line, place.column));
    HierarchyNode *node = map_get(&level->by_place, key);
    if (node)
        return node;
    node = arena_new(&level->arena, HierarchyNode, 1);
    *node = (HierarchyNode){place, arena_str(&level->arena, name),
                            .kind = arena_str(&level->arena, kind)};
    node->place.path = arena_str(&level->arena, place.path);
    map_put(&level->by_place, key, node);
    vec_push(&level->nodes, node);
    return node;
}

static void put_item(Request *request, const char *key, const HierarchyNode *node, Source *source,
                     uint32_t offset)
{
    Declared item =
        node->place.line ? inspect_declared(request->seat.resolver, source, offset) : (Declared){0};
    Str kind = node->kind.len ? node->kind : item.site.kind;
    Buffer text = {0};
    row_add_label(kinds_symbol(kind) == SYMBOL_METHOD || kinds_symbol(kind) == SYMBOL_FIELD
                      ? item.site.scope
                      : (Str){0},
                  node->name, &text);
    json_begin_object(request->out, key);
    json_put_text(request->out, "name", buffer_str(&text));
    json_put_number(request->out, "kind", kind.len ? kinds_symbol(kind) : SYMBOL_FUNCTION);
    json_put_text(request->out, "detail", source->path);
    request_put_uri(request, "uri", source->path);
    request_put_extent(request, "range", source, item.shape.start, item.shape.end);
    request_put_extent(request, "selectionRange", source, item.site.offset,
                       item.site.offset + item.site.length);
    json_end_object(request->out);
    vec_free(&text);
}

/* Writes and frees a level: with a `key`, as calls whose item stands under it; else as items. */
static void put_level(Request *request, HierarchyLevel *level, const char *key)
{
    json_begin_array(request->out, NULL);
    vec_each (HierarchyNode *, each, &level->nodes) {
        HierarchyNode *node = *each;
        uint32_t offset;
        resolver_trim(request->seat.resolver);
        Source *source =
            cancel_requested(&request->cancel) ? NULL : request_open(request, node->place, &offset);
        if (source && key) {
            json_begin_object(request->out, NULL);
            put_item(request, key, node, source, offset);
            json_begin_array(request->out, "fromRanges");
            vec_each (const Row *, call, &node->calls)
                request_put_range(request, NULL, *call);
            json_end_array(request->out);
            json_end_object(request->out);
        } else if (source) {
            put_item(request, NULL, node, source, offset);
        }
        vec_free(&node->calls);
    }
    json_end_array(request->out);
    vec_free(&level->nodes);
    map_free(&level->by_place);
    arena_free(&level->arena);
}

/* Adds an item for the first row of each entity whose kind `fits`, which may be NULL. */
static bool add_entities(Request *request, QueryKind kind, bool (*fits)(Str kind),
                         HierarchyLevel *level)
{
    KeptRows kept = {0};
    bool done = request_collect(request, &(Query){kind, .target = request->target}, &kept);
    Map seen = {0};
    vec_each (Row, row, &kept.rows) {
        if ((fits && !fits(row->kind)) || (row->entity && map_get(&seen, row->entity)))
            continue;
        map_put(&seen, row->entity, row);
        (void)node_at(level, row_place(row), row->name, row->kind);
    }
    map_free(&seen);
    kept_free(&kept);
    return done;
}

static bool list_entities(Request *request, QueryKind kind, bool (*fits)(Str kind))
{
    HierarchyLevel level = {0};
    bool done = add_entities(request, kind, fits, &level);
    put_level(request, &level, NULL);
    return done;
}

static bool is_holder(SymbolKind kind)
{
    return kind == SYMBOL_FIELD || kind == SYMBOL_VARIABLE;
}

static bool may_be_called(Str name)
{
    SymbolKind kind = kinds_symbol(name);
    return kind == SYMBOL_FUNCTION || kind == SYMBOL_METHOD || kind == SYMBOL_CONSTANT ||
           is_holder(kind);
}

bool handle_prepare_calls(Request *request)
{
    return list_entities(request, QUERY_DEFINITIONS, may_be_called);
}

static SymbolKind item_kind(const Request *request)
{
    uint32_t kind = 0;
    (void)json_count(json_at(request->message.params, "item.kind"), &kind);
    return (SymbolKind)kind;
}

bool handle_incoming_calls(Request *request)
{
    Query query = {QUERY_CALLERS, .target = request->target,
                   .indirect = request_keeps(request, false)};
    KeptRows calls = {0};
    bool done = item_kind(request) == SYMBOL_FILE || request_collect(request, &query, &calls);
    HierarchyLevel level = {0};
    vec_each (const Row, call, &calls.rows) {
        /* The ranges of the calls are in the file of the item. */
        HierarchyNode *node = str_equal(call->in_place.path, call->path)
                                  ? node_at(&level, call->in_place, call->in, (Str){0})
                                  : node_at(&level, (Target){TARGET_PLACE, .path = call->path},
                                            path_base(call->path), kind_name(KIND_FILE));
        vec_push(&node->calls, call);
    }
    put_level(request, &level, "from");
    kept_free(&calls);
    return done;
}

typedef struct {
    const Request *request;
    HierarchyLevel *level;
    const Row *call;
} OutgoingCall;

/* A function that a macro makes has calls in that macro's file, for which there is no range. */
static bool add_callee(void *context, const Row *callee)
{
    const OutgoingCall *outgoing = context;
    HierarchyNode *node = node_at(outgoing->level, row_place(callee), callee->name, callee->kind);
    if (str_equal(outgoing->call->path, outgoing->request->target.path))
        vec_push(&node->calls, outgoing->call);
    return false;
}

/* As in the browser, a pointer is a node of its own, which opens into what it holds. */
bool handle_outgoing_calls(Request *request)
{
    KeptRows calls = {0};
    HierarchyLevel level = {0};
    bool done = true;
    if (is_holder(item_kind(request)))
        done = add_entities(request, QUERY_OVERRIDES, NULL, &level);
    else if (item_kind(request) != SYMBOL_FILE)
        done = request_collect(request, &(Query){QUERY_CALLEES, .target = request->target}, &calls);
    vec_each (const Row, call, &calls.rows) {
        Query query = {QUERY_DEFINITIONS, .target = trees_branch(QUERY_CALLEES, call)};
        done = done &&
               request_run(request, &query, add_callee, &(OutgoingCall){request, &level, call});
    }
    put_level(request, &level, "to");
    kept_free(&calls);
    return done;
}

static bool is_class(Str name)
{
    SemanticType type = kinds_semantic(name);
    return type == SEMANTIC_CLASS || type == SEMANTIC_STRUCT || type == SEMANTIC_INTERFACE ||
           type == SEMANTIC_ENUM;
}

bool handle_prepare_types(Request *request)
{
    return list_entities(request, QUERY_TYPES, is_class);
}

bool handle_supertypes(Request *request)
{
    return list_entities(request, QUERY_BASES, NULL);
}

bool handle_subtypes(Request *request)
{
    return list_entities(request, QUERY_DERIVED, NULL);
}
