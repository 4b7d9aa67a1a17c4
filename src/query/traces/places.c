#include "query/traces/places.h"

#include "base/path.h"
#include "query/core/row.h"
#include "query/core/subject.h"
#include "query/finders/messages.h"
#include "query/traces/columns.h"
#include "query/traces/java_frames.h"
#include "query/traces/make_folders.h"
#include "query/traces/notation.h"
#include "query/traces/target.h"
#include "query/traces/trace.h"

enum {
    LEADING_PATH_MAX_BYTES = 1024, /* a longer start of a line is not tried as a path */
    LINES_BETWEEN_TRIMS = 64,
};

typedef struct {
    Trace trace;
    MakeFolders folders;
    Str line;      /* the one being read, without colours */
    Str following; /* the rest of the log */
    Arena arena;   /* for the line */
} LogReader;

/* The place's `text` is what a tool said of it. */
static Row row_of_place(Run *run, Source *source, const Target *place)
{
    Line line = lines_at_number(&source->lines, place->line ? place->line : 1);
    uint32_t offset = subject_offset(line, place->column);
    Site site = run->query->terse ? (Site){0} : resolve_site(run->resolver, source, offset);
    if (place->column == 0 || site.offset != offset)
        site = (Site){.in = site.in, .in_source = site.in_source, .in_offset = site.in_offset};
    site.source = source;
    site.offset = offset;
    Row row = row_of_site(&(RowMaker){0}, &site);
    if (!str_equal(place->text, str_trim(row.text)))
        row.remark = place->text;
    return row;
}

/* The absolute path of a file that exists, or nothing. make's folders come before the start. */
static Str existing_file(LogReader *reader, Str written)
{
    const Run *run = reader->trace.run;
    Str start = run->query->start.len ? run->query->start : snapshot_root(run->snapshot);
    const Strs *entered = &reader->folders.entered;
    for (size_t i = entered->len; i-- > 0;) {
        Str folder = path_join(&reader->arena, start, entered->items[i]);
        if (target_is_file(folder, written))
            return path_join(&reader->arena, folder, written);
    }
    /* Where make ran on another machine, its folder still says which of the tree's files it is. */
    if (entered->len && !path_is_absolute(written) && !target_is_folder(start, vec_last(entered)))
        return (Str){0};
    return target_is_file(start, written) ? path_join(&reader->arena, start, written) : (Str){0};
}

/* As target_find_files(). */
static bool find_logged_files(LogReader *reader, Str written, Strs *paths)
{
    const Run *run = reader->trace.run;
    Str path = existing_file(reader, written);
    if (path.len == 0 && reader->folders.entered.len)
        path = path_join(&reader->arena, vec_last(&reader->folders.entered), written);
    if (path.len &&
        target_find_files(run->snapshot, &reader->arena, run->query->start, path, paths) &&
        paths->len)
        return true;
    paths->len = 0;
    return target_find_files(run->snapshot, &reader->arena, run->query->start, written, paths);
}

/* Leaves the files that have such a line. False, and leaves them all, if none has. */
static bool keep_long_enough(Resolver *resolver, uint32_t line, Strs *paths)
{
    size_t kept = 0;
    vec_each (Str, path, paths) {
        Source *source = resolver_open(resolver, *path, NULL);
        if (source && (line == 0 || lines_at_number(&source->lines, line).line == line))
            paths->items[kept++] = *path;
    }
    if (kept)
        paths->len = kept;
    return kept > 0;
}

/* Returns whether the written path, a part of the line, names a file. `frame` is NULL, or the one
 * that stands there. */
static bool emit_written_place(LogReader *reader, Target written, const Frame *frame)
{
    Run *run = reader->trace.run;
    Strs paths = {0};
    bool sure = find_logged_files(reader, written.path, &paths);
    java_frames_narrow_files(run->snapshot, reader->line, written.path, &paths);
    sure &= keep_long_enough(run_resolver(run), written.line, &paths);
    if (frame && paths.len > 1)
        trace_narrow_files(&reader->trace, frame, &paths);
    bool found = false;
    vec_each (Str, path, &paths) {
        Source *source = resolver_open(run_resolver(run), *path, NULL);
        if (!source)
            continue;
        Target place = written;
        if (place.column)
            place.column = columns_to_bytes(lines_at_number(&source->lines, place.line).text,
                                            place.column, place.text, reader->following);
        Row row = row_of_place(run, source, &place);
        row.sure = sure && paths.len == 1;
        trace_add_row(&reader->trace, &row);
        found = true;
    }
    vec_free(&paths);
    return found;
}

/* grep and compilers put the place first. Its path may hold spaces and colons, and the text that
 * follows it is not the tool's own. A line may also be a path alone. */
static bool emit_leading_place(LogReader *reader)
{
    Str line = reader->line;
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
        if (existing_file(reader, place.path).len && emit_written_place(reader, place, NULL))
            return true;
    }
    return existing_file(reader, line).len &&
           emit_written_place(reader, (Target){.path = line}, NULL);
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
static bool emit_frame(LogReader *reader, const Frame *frame, Target place)
{
    place.text = frame->name;
    bool found = (place.line == 0 && trace_add_frame(&reader->trace, frame, place.path)) ||
                 (place.path.len && emit_written_place(reader, place, frame));
    trace_pass_frame(&reader->trace, frame);
    return found;
}

/* What follows `a.c:3:9: ` or `a.c(3,9): `, where the path opens the line. */
static Str message_after(Str line, Str path)
{
    Str rest = path.ptr == line.ptr ? str_from(line, path.len) : (Str){0};
    while (rest.len && str_is_one_of(rest.ptr[0], ":(),0123456789"))
        rest = str_from(rest, 1);
    return str_trim(rest);
}

/* Returns whether it has added a row. */
static bool emit_targets(LogReader *reader, const Targets *targets)
{
    Str file = last_place(targets).path;
    bool found = false;
    vec_each (Target, target, targets) {
        if (target->is_frame) {
            Frame frame = frame_of_symbol(&reader->arena, reader->line, target->text);
            if (!trace_add_frame(&reader->trace, &frame, file))
                trace_add_missing(&reader->trace, frame.written);
            trace_pass_frame(&reader->trace, &frame);
            found = true;
        } else {
            target->text = message_after(reader->line, target->path);
            found |= emit_written_place(reader, *target, NULL);
        }
    }
    return found;
}

/* Returns whether it holds a place or a frame. */
static bool emit_line(LogReader *reader)
{
    if (make_folders_read_line(&reader->folders, reader->line) || emit_leading_place(reader))
        return true;
    Targets targets = {0};
    notation_read_line(reader->line, &targets);
    Frame frame;
    bool is_named = frame_read_line(&reader->arena, reader->line, &frame);
    bool found = is_named ? emit_frame(reader, &frame, last_place(&targets))
                          : emit_targets(reader, &targets);
    if (!found && frame_is_line(reader->line))
        trace_add_missing(&reader->trace, str_trim(reader->line));
    vec_free(&targets);
    return found || frame_is_line(reader->line);
}

static void emit_list(Run *run, TraceStyle style)
{
    LogReader reader = {.trace = {run, .style = style},
                        .following = str_without_prefix(run->query->target.text, STR(UTF8_BOM))};
    Buffer stripped = {0};
    bool has_places = false;
    for (size_t count = 1; reader.following.len && !run_is_over(run); count++) {
        notation_strip_colours(frame_take_line(&reader.following), &stripped);
        vec_each (char, byte, &stripped)
            if (*byte == '\n')
                *byte = ' ';
        reader.line = buffer_str(&stripped);
        has_places |= emit_line(&reader);
        arena_free(&reader.arena);
        if (count % LINES_BETWEEN_TRIMS == 0)
            resolver_trim(run_resolver(run));
    }
    trace_finish(&reader.trace);
    if (!has_places)
        messages_emit_log(run, run->query->target.text);
    make_folders_free(&reader.folders);
    vec_free(&stripped);
}

bool places_emit(Run *run)
{
    const Target *target = &run->query->target;
    if (target->kind == TARGET_LIST) {
        emit_list(run, TRACE_PRINTED);
        return true;
    }
    if (target->kind != TARGET_PLACE)
        return error_set(run->error, "this query needs a place");
    Source *source = resolver_open(run_resolver(run), target->path, run->error);
    if (source) {
        Row row = row_of_place(run, source, target);
        run_emit(run, &row);
    }
    return source != NULL;
}

void places_run_for_browser(const Snapshot *snapshot, const Settings *settings, const Query *query,
                            RowSink *sink, void *context, const Cancel *cancel)
{
    Run run = {.snapshot = snapshot,
               .settings = settings,
               .query = query,
               .cancel = cancel,
               .sink = sink,
               .context = context};
    emit_list(&run, TRACE_BROWSED);
    run_release(&run);
    run_note_limits(&run, run.resolver);
    run_free(&run);
}
