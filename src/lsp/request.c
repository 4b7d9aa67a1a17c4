#include "lsp/request.h"

#include "query/browser/inspect.h"
#include "query/core/subject.h"
#include "store/contents.h"
#include "syntax/text/spans.h"

enum { MENDED_ROWS_MAX = 8 };

bool request_refuse(Request *request, const char *parameter)
{
    request->fault = FAULT_PARAMS;
    return error_set(&request->error, "%s needs a valid %s", request->method->name, parameter);
}

bool request_refresh(Request *request)
{
    bool turns = workspace_turn_seat(request->workspace, &request->seat, request->files);
    resolver_set_cancel(request->seat.resolver, &request->cancel);
    request->places.line = 0;
    return turns;
}

static PlaceWriter *turn_to_file(Request *request, Str path)
{
    PlaceWriter *places = &request->places;
    if (places->uri.len > 0 && str_equal(buffer_str(&places->path), path))
        return places;
    places->path.len = places->uri.len = places->line = places->mark_units = 0;
    buffer_add(&places->path, path);
    const OpenFile *file = buffers_at_path(request->files, path);
    places->units = file ? client_buffer_units(request->client) : request->client->units;
    if (file && str_starts_with((Str){file->text.items, file->text.len}, STR(UTF8_BOM)))
        places->mark_units = columns_count(places->units, STR(UTF8_BOM));
    if (file)
        buffer_add(&places->uri, file->uri);
    else
        workspace_add_uri(request->workspace, path, &places->uri);
    return places;
}

Source *request_open(Request *request, Target place, uint32_t *offset)
{
    Source *source = resolver_open(request->seat.resolver, place.path, &request->error);
    if (source && offset)
        *offset = subject_offset(lines_at_number(&source->lines, place.line), place.column);
    return source;
}

static bool read_position(Request *request, Str path, const Json *position)
{
    uint32_t number;
    uint32_t character;
    if (!json_count(json_at(position, "line"), &number) ||
        !json_count(json_at(position, "character"), &character))
        return request_refuse(request, "position");
    if (path.len == 0)
        return true;
    Source *source = request_open(request, (Target){.path = path}, NULL);
    if (!source)
        return false;
    Line line = lines_at_number(&source->lines, number + 1);
    if (line.line != number + 1)
        return true;
    const PlaceWriter *places = turn_to_file(request, path);
    if (number == 0)
        character -= character < places->mark_units ? character : places->mark_units;
    size_t at = columns_offset(places->units, line.text, character);
    /* A cursor just after a name means that name, unless it stands on an operator that leads
     * somewhere. */
    if (at > 0 && str_name_length(str_from(line.text, at)) == 0 &&
        str_is_name_byte((unsigned char)line.text.ptr[at - 1]) &&
        inspect_link(request->seat.resolver, source, (uint32_t)(line.start + at)).kind == LINK_NONE)
        at--;
    request->target =
        (Target){TARGET_PLACE, .path = path, .line = line.line, .column = (uint32_t)at + 1};
    return true;
}

bool request_read_target(Request *request)
{
    const Json *params = request->message.params;
    About about = request->method->about;
    if (about == ABOUT_TREE)
        return true;
    const char *field = about == ABOUT_ITEM ? "item.uri" : "textDocument.uri";
    Str uri = json_text(json_at(params, field));
    if (!uri.ptr)
        return request_refuse(request, field);
    const OpenFile *file = buffers_at_uri(request->files, uri);
    Str path = file ? file->path : workspace_path(request->workspace, &request->message.arena, uri);
    if (about != ABOUT_FILE)
        return read_position(
            request, path,
            json_at(params, about == ABOUT_ITEM ? "item.selectionRange.start" : "position"));
    if (path.len > 0)
        request->target = (Target){TARGET_PLACE, .path = path};
    return true;
}

bool request_is_at_mention(Request *request)
{
    uint32_t offset;
    Source *source = request_open(request, request->target, &offset);
    if (!source || resolve_site(request->seat.resolver, source, offset).role != ROLE_MENTION)
        return false;
    Line line = lines_at_offset(&source->lines, offset);
    Spans spans = {0};
    if (str_starts_with(str_trim(line.text), STR("#")))
        spans_scan(source->language, line.text, SPANS_COLOURED, &spans);
    const Span *span = spans_at(&spans, line.column - 1);
    bool is_path = span && span_is_included_path(line.text, &spans, span);
    vec_free(&spans);
    return !is_path;
}

typedef struct {
    const Request *request;
    RowSink *sink;
    void *context;
    size_t count;
} RowGate;

static bool pass_row(void *context, const Row *row)
{
    RowGate *gate = context;
    return !request_keeps(gate->request, row->sure) ||
           (++gate->count <= REQUEST_ROWS_MAX && gate->sink(gate->context, row));
}

bool request_run(Request *request, const Query *query, RowSink *sink, void *context)
{
    RowGate gate = {request, sink, context, 0};
    Error notice = {0};
    Query noticed = *query;
    noticed.notice = &notice;
    bool done = query_run_with(request->seat.resolver, &noticed, pass_row, &gate, &request->error);
    if (gate.count > REQUEST_ROWS_MAX)
        error_set(&notice, "only the first %d rows are listed", REQUEST_ROWS_MAX);
    if (done && notice.message[0] && request->method->pace == PACE_SWEEP &&
        !cancel_requested(&request->cancel))
        client_tell(request->client, SEVERITY_WARNING, str_of(notice.message));
    return done;
}

static bool keep_row(void *rows, const Row *row)
{
    kept_add(rows, row);
    return true;
}

bool request_collect(Request *request, const Query *query, KeptRows *rows)
{
    return request_run(request, query, keep_row, rows);
}

bool request_mend(Request *request, const KeptRows *rows)
{
    const Snapshot *snapshot = request->seat.snapshot;
    bool is_stale = false;
    for (size_t i = 0; i < rows->rows.len && i < MENDED_ROWS_MAX; i++) {
        Str path = rows->rows.items[i].path;
        uint64_t known = contents_indexed_stamp(snapshot, path, snapshot_find_file(snapshot, path));
        if (known == 0 || known == contents_stamp(snapshot, path))
            continue;
        watch_note_change(request->watch, path);
        is_stale = true;
    }
    if (is_stale)
        watch_catch_up(request->watch);
    return is_stale && request_refresh(request);
}

uint32_t request_column(Request *request, Str path, Line line)
{
    PlaceWriter *places = turn_to_file(request, path);
    size_t bytes = str_slice(line.text, 0, line.column - 1).len;
    if (places->line != line.line) {
        places->line = line.line;
        places->counted_bytes = 0;
        places->counted_units = line.line == 1 ? places->mark_units : 0;
    }
    /* At most one of the two slices is not empty. */
    places->counted_units +=
        columns_count(places->units, str_slice(line.text, places->counted_bytes, bytes)) -
        columns_count(places->units, str_slice(line.text, bytes, places->counted_bytes));
    places->counted_bytes = bytes;
    return places->counted_units;
}

void request_put_uri(Request *request, const char *key, Str path)
{
    json_put_text(request->out, key, buffer_str(&turn_to_file(request, path)->uri));
}

static void put_position(Request *request, const char *key, Str path, Line line)
{
    json_begin_object(request->out, key);
    json_put_number(request->out, "line", line.line - 1);
    json_put_number(request->out, "character", request_column(request, path, line));
    json_end_object(request->out);
}

static void put_lines(Request *request, const char *key, Str path, Line start, Line end)
{
    json_begin_object(request->out, key);
    put_position(request, "start", path, start);
    put_position(request, "end", path, end);
    json_end_object(request->out);
}

void request_put_extent(Request *request, const char *key, Source *source, uint32_t start,
                        uint32_t end)
{
    Line first = lines_at_offset(&source->lines, start);
    put_lines(request, key, source->path, first, lines_at_offset(&source->lines, end));
}

void request_put_range(Request *request, const char *key, const Row *row)
{
    Line start = {row->line ? row->line : 1, row->column ? row->column : 1, .text = row->text};
    Line end = start;
    end.column += row->length;
    put_lines(request, key, row->path, start, end);
}

void request_put_location(Request *request, const char *key, const Row *row)
{
    json_begin_object(request->out, key);
    request_put_uri(request, "uri", row->path);
    request_put_range(request, "range", row);
    json_end_object(request->out);
}
