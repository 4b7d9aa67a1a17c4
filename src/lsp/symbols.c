/* The symbols of a file, and of the tree. */
#include "lsp/handlers.h"

#include "lsp/kinds.h"
#include "query/browser/inspect.h"

enum { NESTING_MAX = 24, WORKSPACE_SYMBOLS_MAX = 200 };

static void put_name(Request *request, Str name, Str kind)
{
    /* The protocol allows no empty name. */
    json_put_text(request->out, "name", name.len ? name : STR(TAG_ANONYMOUS));
    json_put_number(request->out, "kind", kinds_symbol(kind));
}

static bool put_flat(void *context, const Row *row)
{
    Request *request = context;
    json_begin_object(request->out, NULL);
    put_name(request, row->name, row->kind);
    if (row->scope.len)
        json_put_text(request->out, "containerName", row->scope);
    request_put_location(request, "location", row);
    json_end_object(request->out);
    return true;
}

/* `int a, b;` is the extent of both, and neither holds the other. */
static bool holds(const Declared *outer, const Declared *inner)
{
    return outer->shape.start <= inner->shape.start && inner->shape.end <= outer->shape.end &&
           outer->shape.start < inner->shape.start;
}

static int outer_first(const void *first, const void *second)
{
    const Declared *a = first;
    const Declared *b = second;
    if (a->shape.start != b->shape.start)
        return a->shape.start < b->shape.start ? -1 : 1;
    return (a->site.offset > b->site.offset) - (a->site.offset < b->site.offset);
}

static void put_detail(Request *request, const Declared *symbol)
{
    Buffer detail = {0};
    buffer_printf(&detail, "%.*s %.*s", STR_ARG(symbol->shape.type),
                  STR_ARG(symbol->shape.signature));
    if (str_trim(buffer_str(&detail)).len > 0)
        json_put_text(request->out, "detail", str_trim(buffer_str(&detail)));
    vec_free(&detail);
}

/* Writes `symbol` with those that it holds, and returns the next. */
static const Declared *put_nested(Request *request, const Declared *symbol, const Declared *end,
                                  unsigned depth)
{
    const Site *site = &symbol->site;
    json_begin_object(request->out, NULL);
    /* A method that is defined outside its class needs the name of that. */
    Buffer name = {0};
    bool is_method = kinds_symbol(site->kind) == SYMBOL_METHOD;
    Str before = str_slice(site->source->text, 0, site->offset);
    row_add_label(is_method && str_ends_with(before, STR("::")) ? site->scope : (Str){0},
                  site->name, &name);
    put_name(request, buffer_str(&name), site->kind);
    vec_free(&name);
    put_detail(request, symbol);
    request_put_extent(request, "range", site->source, symbol->shape.start, symbol->shape.end);
    request_put_extent(request, "selectionRange", site->source, site->offset,
                       site->offset + site->length);
    const Declared *next = symbol + 1;
    if (depth < NESTING_MAX && next < end && holds(symbol, next)) {
        json_begin_array(request->out, "children");
        while (next < end && holds(symbol, next) && !cancel_requested(&request->cancel))
            next = put_nested(request, next, end, depth + 1);
        json_end_array(request->out);
    }
    json_end_object(request->out);
    return next;
}

static bool put_outline(Request *request)
{
    Source *source = request_open(request, request->target, NULL);
    if (!source)
        return false;
    DeclaredList symbols = {0};
    inspect_outline(request->seat.resolver, source, &symbols);
    vec_sort(&symbols, outer_first);
    for (size_t i = 0; i < symbols.len && !cancel_requested(&request->cancel);)
        i = (size_t)(put_nested(request, &symbols.items[i], symbols.items + symbols.len, 1) -
                     symbols.items);
    vec_free(&symbols);
    return true;
}

bool handle_document_symbols(Request *request)
{
    Query flat = {QUERY_OUTLINE, .target = request->target, .declarations = true};
    json_begin_array(request->out, NULL);
    bool done = request->client->nests_symbols ? put_outline(request)
                                               : request_run(request, &flat, put_flat, request);
    json_end_array(request->out);
    return done;
}

typedef struct {
    Request *request;
    size_t count;
} SymbolCount;

static bool put_best(void *context, const Row *row)
{
    SymbolCount *symbols = context;
    return put_flat(symbols->request, row) && ++symbols->count < WORKSPACE_SYMBOLS_MAX;
}

bool handle_workspace_symbols(Request *request)
{
    Str pattern = json_text(json_at(request->message.params, "query"));
    if (!pattern.ptr)
        return request_refuse(request, "query");
    Query query = {QUERY_SYMBOLS, .target = {TARGET_PATTERN, .text = pattern},
                   .best = WORKSPACE_SYMBOLS_MAX};
    json_begin_array(request->out, NULL);
    bool done = request_run(request, &query, put_best, &(SymbolCount){request, 0});
    json_end_array(request->out);
    return done;
}
