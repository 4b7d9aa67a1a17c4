#include "query/traces/places.h"
#include "query/core/row.h"
#include "query/core/subject.h"
#include "query/traces/notation.h"
#include "query/traces/target.h"
#include "query/traces/trace.h"

enum {
    LEADING_PATH_MAX_BYTES = 1024, /* a longer start of a line is not tried as a path */
    LINES_BETWEEN_TRIMS = 64,
};

/* The place's `text` is what a tool said of it. */
static bool emit_place(Trace *trace, const Target *place, bool sure, Error *error)
{
    Run *run = trace->run;
    Source *source = resolver_open(run_resolver(run), place->path, error);
    if (!source)
        return false;
    Line line = lines_at_number(&source->lines, place->line ? place->line : 1);
    uint32_t offset = subject_offset(line, place->column);
    Site site = run->query->terse ? (Site){0} : resolve_site(run->resolver, source, offset);
    if (place->column == 0 || site.offset != offset)
        site = (Site){.in = site.in, .in_source = site.in_source, .in_offset = site.in_offset};
    site.source = source;
    site.offset = offset;
    Row row = row_of_site(&(RowMaker){0}, &site);
    row.sure = sure;
    if (!str_equal(place->text, str_trim(row.text)))
        row.remark = place->text;
    trace_add_row(trace, &row);
    return true;
}

/* Returns whether the written path names a file. `frame` is NULL, or the one that stands there. */
static bool emit_written_place(Trace *trace, Target place, const Frame *frame)
{
    const Run *run = trace->run;
    Arena arena = {0};
    Strs paths = {0};
    target_find_files(run->snapshot, &arena, run->query->start, place.path, &paths);
    if (frame && paths.len > 1)
        trace_narrow_files(trace, frame, &paths);
    bool found = false;
    vec_each (Str, path, &paths) {
        place.path = *path;
        found |= emit_place(trace, &place, paths.len == 1, NULL);
    }
    vec_free(&paths);
    arena_free(&arena);
    return found;
}

/* grep and compilers put the place first. Its path may hold spaces and colons, and the text that
 * follows it is not the tool's own. A line may also be a path alone. */
static bool emit_leading_place(Trace *trace, Str line)
{
    const Run *run = trace->run;
    Str start = run->query->start.len ? run->query->start : snapshot_root(run->snapshot);
    for (size_t at = 1; at < line.len && at < LEADING_PATH_MAX_BYTES; at++) {
        Target place = {.path = str_slice(line, 0, at)};
        Str rest = str_slice(line, at + 1, line.len);
        size_t length = line.ptr[at] == ':' ? notation_read_position(rest, &place) : 0;
        if (length == 0)
            continue;
        if (length < rest.len && rest.ptr[length] != ':')
            place.column = 0;
        Str said = rest;
        for (int numbers = place.column ? 2 : 1; numbers > 0; numbers--)
            str_take(&said, ':');
        place.text = str_trim(said);
        if (target_is_file(start, place.path) && emit_written_place(trace, place, NULL))
            return true;
    }
    return target_is_file(start, line) && emit_written_place(trace, (Target){.path = line}, NULL);
}

/* A frame's place comes after its arguments, which may hold others. */
static Target last_place(const Targets *targets)
{
    Target place = {0};
    vec_each (const Target, target, targets)
        if (!target->is_frame)
            place = *target;
    return place;
}

/* Without debugging information a frame has no place, or one at line 0. */
static void emit_frame(Trace *trace, const Frame *frame, Target place)
{
    place.text = frame->name;
    bool is_added = place.line == 0 && trace_add_frame(trace, frame, place.path);
    if (!is_added && place.path.len)
        emit_written_place(trace, place, frame);
}

static void emit_targets(Trace *trace, Arena *arena, Str line, const Targets *targets)
{
    Str file = last_place(targets).path;
    vec_each (const Target, target, targets) {
        if (target->is_frame) {
            Frame frame = frame_of_symbol(arena, line, target->text);
            trace_add_frame(trace, &frame, file);
        } else {
            emit_written_place(trace, *target, NULL);
        }
    }
}

static void emit_line(Trace *trace, Str line)
{
    if (emit_leading_place(trace, line))
        return;
    Arena arena = {0};
    Targets targets = {0};
    notation_read_line(line, &targets);
    Frame frame;
    if (frame_read_line(&arena, line, &frame))
        emit_frame(trace, &frame, last_place(&targets));
    else
        emit_targets(trace, &arena, line, &targets);
    vec_free(&targets);
    arena_free(&arena);
}

static void emit_list(Run *run, Str text)
{
    Trace trace = {.run = run};
    Buffer stripped = {0};
    text = str_without_prefix(text, STR(UTF8_BOM));
    for (size_t count = 1; text.len && !run_is_over(run); count++) {
        notation_strip_colours(frame_take_line(&text), &stripped);
        vec_each (char, byte, &stripped)
            if (*byte == '\n')
                *byte = ' ';
        emit_line(&trace, buffer_str(&stripped));
        if (count % LINES_BETWEEN_TRIMS == 0)
            resolver_trim(run_resolver(run));
    }
    trace_finish(&trace);
    vec_free(&stripped);
}

bool places_emit(Run *run)
{
    const Target *target = &run->query->target;
    if (target->kind == TARGET_PLACE)
        return emit_place(&(Trace){.run = run}, target, true, run->error);
    if (target->kind != TARGET_LIST)
        return error_set(run->error, "this query needs a place");
    emit_list(run, target->text);
    return true;
}
