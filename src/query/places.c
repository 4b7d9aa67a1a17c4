#include "query/answers.h"
#include "query/notation.h"
#include "query/subject.h"
#include "query/target.h"

enum {
    LEADING_PATH_MAX_BYTES = 1024, /* a longer start of a line is not tried as a path */
    LINES_BETWEEN_TRIMS = 64,
};

/* The place's `text` is what a tool said of it. */
static bool emit_place(Run *run, const Target *place, bool sure, Error *error)
{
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
    run_emit(run, &row);
    return true;
}

/* Returns whether the written path names a file. */
static bool emit_written_place(Run *run, Target place)
{
    Arena arena = {0};
    Strs paths = {0};
    target_find_files(run->snapshot, &arena, run->query->start, place.path, &paths);
    bool found = false;
    vec_each (Str, path, &paths) {
        place.path = *path;
        found |= emit_place(run, &place, paths.len == 1, NULL);
    }
    vec_free(&paths);
    arena_free(&arena);
    return found;
}

/* grep and compilers put the place first. Its path may hold blanks and colons, and the text that
 * follows it is not the tool's own. A line may also be a path alone. */
static bool emit_leading_place(Run *run, Str line)
{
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
        if (target_is_file(start, place.path) && emit_written_place(run, place))
            return true;
    }
    return target_is_file(start, line) && emit_written_place(run, (Target){.path = line});
}

static void emit_line(Run *run, Str line)
{
    if (emit_leading_place(run, line))
        return;
    Targets targets = {0};
    notation_read_line(line, &targets);
    vec_each (Target, target, &targets) {
        if (target->is_frame)
            answer_emit_definitions(run, subject_of_frame(run, (Str){0}, target->text), true);
        else
            emit_written_place(
                run,
                (Target){.path = target->path, .line = target->line, .column = target->column});
    }
    vec_free(&targets);
}

static void emit_list(Run *run, Str text)
{
    Buffer plain = {0};
    text = str_without_prefix(text, STR(UTF8_BOM));
    for (size_t count = 1; text.len && !run_is_over(run); count++) {
        notation_strip_colours(str_take(&text, '\n'), &plain);
        emit_line(run, buffer_str(&plain));
        if (count % LINES_BETWEEN_TRIMS == 0)
            resolver_trim(run_resolver(run));
    }
    vec_free(&plain);
}

bool answer_place(Run *run)
{
    const Target *target = &run->query->target;
    if (target->kind == TARGET_PLACE)
        return emit_place(run, target, true, run->error);
    if (target->kind != TARGET_LIST)
        return error_set(run->error, "this query needs a place");
    emit_list(run, target->text);
    return true;
}
