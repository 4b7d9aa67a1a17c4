#include "query/unused/verdicts.h"

#include "query/core/row.h"
#include "store/contents.h"

const Row *verdicts_details(const Row *row, const Row *previous, Arena *arena)
{
    Str name = row->length == row->name.len ? (Str){0} : row->name;
    if (previous && str_equal(previous->name, name) && str_equal(previous->kind, row->kind) &&
        str_equal(previous->scope, row->scope) && str_equal(previous->in, row->in) &&
        previous->in_place.line == row->in_place.line && previous->evidence == row->evidence)
        return previous;
    Row details = {.name = arena_str(arena, name),
                   .role = ROLE_DEFINITION,
                   .kind = arena_str(arena, row->kind),
                   .scope = arena_str(arena, row->scope),
                   .in = arena_str(arena, row->in),
                   .in_place = row->in_place,
                   .evidence = row->evidence};
    details.in_place.path = arena_str(arena, row->in_place.path);
    return arena_copy(arena, &details, sizeof details);
}

Str verdicts_name(const UnusedVerdict *verdict, Str text)
{
    return verdict->details->name.len
               ? verdict->details->name
               : str_slice(text, verdict->offset, verdict->offset + verdict->length);
}

/* Delivers the rows whose reason is at most `strongest`. */
static void emit(Run *run, const FileVerdicts *file, UseReason strongest)
{
    Buffer text = {0};
    bool is_read = contents_read(run->snapshot, file->path, &text, NULL) &&
                   contents_stamp(run->snapshot, file->path) == file->stamp;
    if (!is_read)
        error_set(run->query->notice, "%.*s changed during the search, and its rows are left out",
                  STR_ARG(file->path));
    LineCursor lines = {.text = buffer_str(&text)};
    for (size_t i = 0; is_read && i < file->verdicts.len && !run_is_over(run); i++) {
        const UnusedVerdict *verdict = &file->verdicts.items[i];
        if (verdict->reason > strongest)
            continue;
        Line line = lines_at_offset(&lines, verdict->offset);
        Row row = *verdict->details;
        row.path = file->path;
        row.line = line.line;
        row.column = line.column;
        row.text = line.text;
        row.length = verdict->length;
        row.name = verdicts_name(verdict, lines.text);
        row.sure = verdict->reason == REASON_NONE;
        run_deliver(run, &row);
    }
    vec_free(&text);
}

static bool is_possible(const UnusedVerdict *verdict)
{
    return verdict->reason != REASON_NONE && !reason_is_use(verdict->reason);
}

FileVerdicts verdicts_emit_sure(Run *run, const FileVerdicts *file, Arena *arena)
{
    size_t sure = 0;
    size_t possible = 0;
    vec_each (const UnusedVerdict, verdict, &file->verdicts) {
        sure += verdict->reason == REASON_NONE;
        possible += is_possible(verdict);
    }
    if (sure)
        emit(run, file, REASON_NONE);
    FileVerdicts held = {
        file->path, file->stamp, {arena_new(arena, UnusedVerdict, possible), 0, 0}};
    const Row *previous = NULL;
    vec_each (const UnusedVerdict, verdict, &file->verdicts) {
        if (!is_possible(verdict))
            continue;
        UnusedVerdict *copy = &held.verdicts.items[held.verdicts.len++];
        *copy = *verdict;
        copy->details = previous = verdicts_details(verdict->details, previous, arena);
    }
    return held;
}

void verdicts_emit_possible(Run *run, const FileVerdicts *file)
{
    emit(run, file, REASON_UNCLEAR_USE);
}
