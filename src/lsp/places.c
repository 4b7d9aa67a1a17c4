/* The requests whose answer is a list of places. */
#include "lsp/handlers.h"

#include "base/path.h"
#include "match/glob.h"
#include "query/browser/inspect.h"
#include "query/core/row.h"
#include "syntax/text/spans.h"

/* The protocol's DocumentHighlightKind. */
enum { HIGHLIGHT_TEXT = 1, HIGHLIGHT_READ = 2, HIGHLIGHT_WRITE = 3 };

/* Before the user hears that a name leads nowhere, a check of the tree has its chance. */
static bool collect_current(Request *request, QueryKind kind, KeptRows *rows)
{
    Query query = {kind, .target = request->target};
    if (!request_collect(request, &query, rows))
        return false;
    if (rows->rows.len == 0)
        watch_await_check(request->watch, PATIENCE_LONG_MS, &request->cancel);
    if (!(rows->rows.len ? request_mend(request, rows) : request_refresh(request)))
        return true;
    kept_free(rows);
    return request_collect(request, &query, rows);
}

/* Of each entity it lists the rows with the wanted role, or else all that it has. */
static bool list_sites(Request *request, QueryKind kind, Role wanted)
{
    KeptRows kept = {0};
    bool done = collect_current(request, kind, &kept);
    Map has_wanted = {0};
    vec_each (Row, row, &kept.rows)
        if (row->role == wanted)
            map_put(&has_wanted, row->entity, row);
    json_begin_array(request->out, NULL);
    vec_each (const Row, row, &kept.rows)
        if (row->role == wanted || !map_get(&has_wanted, row->entity))
            request_put_location(request, NULL, row);
    json_end_array(request->out);
    map_free(&has_wanted);
    kept_free(&kept);
    return done;
}

bool handle_definition(Request *request)
{
    return list_sites(request, QUERY_DEFINITIONS, ROLE_DEFINITION);
}

bool handle_declaration(Request *request)
{
    return list_sites(request, QUERY_DEFINITIONS, ROLE_DECLARATION);
}

bool handle_type_definition(Request *request)
{
    return list_sites(request, QUERY_TYPES, ROLE_DEFINITION);
}

static bool put_location(void *request, const Row *row)
{
    request_put_location(request, NULL, row);
    return true;
}

static bool put_use(void *request, const Row *row)
{
    return role_declares(row->role) || put_location(request, row);
}

static bool list_rows(Request *request, const Query *query, RowSink *put)
{
    json_begin_array(request->out, NULL);
    bool done = request_run(request, query, put, request);
    json_end_array(request->out);
    return done;
}

bool handle_implementation(Request *request)
{
    uint32_t offset;
    Source *source = request_open(request, request->target, &offset);
    if (!source)
        return false;
    Kind kind = inspect_sort(request->seat.resolver, source, offset).kind;
    bool is_class = kind == KIND_CLASS || kind == KIND_STRUCT || kind == KIND_TYPEDEF;
    Query query = {is_class ? QUERY_DERIVED : QUERY_OVERRIDES, .target = request->target};
    return list_rows(request, &query, put_location);
}

bool handle_references(Request *request)
{
    const Json *declarations = json_at(request->message.params, "context.includeDeclaration");
    return list_rows(request, &(Query){QUERY_REFERENCES, .target = request->target},
                     json_is(declarations, JSON_FALSE) ? put_use : put_location);
}

static bool put_highlight(void *context, const Row *row)
{
    Request *request = context;
    if (!str_equal(row->path, request->target.path))
        return true;
    json_begin_object(request->out, NULL);
    request_put_range(request, "range", row);
    json_put_number(request->out, "kind",
                    row->role == ROLE_WRITE    ? HIGHLIGHT_WRITE
                    : role_declares(row->role) ? HIGHLIGHT_TEXT
                                               : HIGHLIGHT_READ);
    json_end_object(request->out);
    return true;
}

bool handle_highlights(Request *request)
{
    uint32_t offset;
    Source *source = request_open(request, request->target, &offset);
    if (!source)
        return false;
    NameSort sort = inspect_sort(request->seat.resolver, source, offset);
    if (sort.role == ROLE_MENTION || sort.kind == KIND_FILE) {
        json_put_raw(request->out, NULL, STR("[]"));
        return true;
    }
    Buffer glob = {0};
    buffer_add(&glob, path_is_absolute(request->target.path) ? STR("") : STR("/"));
    glob_quote(&glob, request->target.path);
    Str only = buffer_str(&glob);
    Query query = {QUERY_REFERENCES, .target = request->target, .paths = {&only, 1, 1}};
    bool done = list_rows(request, &query, put_highlight);
    vec_free(&glob);
    return done;
}

typedef struct {
    Request *request;
    Row written; /* the path between its quotes */
} IncludeLink;

static bool put_link(void *context, const Row *file)
{
    IncludeLink *link = context;
    json_begin_object(link->request->out, NULL);
    request_put_range(link->request, "range", &link->written);
    request_put_uri(link->request, "target", file->path);
    json_end_object(link->request->out);
    return false;
}

bool handle_links(Request *request)
{
    Source *source = request_open(request, request->target, NULL);
    if (!source)
        return false;
    Spans spans = {0};
    spans_scan(source->language, source->text, SPANS_MENTIONS | 1 << SPAN_DIRECTIVE, &spans);
    KeptRows paths = {0};
    vec_each (const Span, span, &spans) {
        if (!span_is_included_path(source->text, &spans, span) || span->length <= 2)
            continue;
        Row row = row_at_offset(source->path, &source->lines, span->offset + 1);
        row.length = span->length - 2;
        kept_add(&paths, &row);
    }
    json_begin_array(request->out, NULL);
    bool done = true;
    vec_each (const Row, row, &paths.rows)
        done = done && request_run(request, &(Query){QUERY_DEFINITIONS, .target = row_place(row)},
                                   put_link, &(IncludeLink){request, *row});
    json_end_array(request->out);
    kept_free(&paths);
    vec_free(&spans);
    return done;
}
