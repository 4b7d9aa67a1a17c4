#include "query/unused/verdicts.h"

#include "query/core/row.h"
#include "store/bytes.h"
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

static PossibleRows pack_possible(const FileVerdicts *file, Arena *arena)
{
    Buffer packed = {0};
    VEC(const Row *) details = {0};
    uint32_t offset = 0;
    vec_each (const UnusedVerdict, verdict, &file->verdicts) {
        if (verdict->reason == REASON_NONE || reason_is_use(verdict->reason))
            continue;
        const Row *previous = details.len ? vec_last(&details) : NULL;
        const Row *own = verdicts_details(verdict->details, previous, arena);
        if (own != previous)
            vec_push(&details, own);
        bytes_put_number(&packed, verdict->offset - offset);
        bytes_put_number(&packed, (uint32_t)verdict->length << 1 | (own != previous));
        offset = verdict->offset;
    }
    PossibleRows rows = {file->path, .stamp = file->stamp};
    if (details.len) {
        rows.packed = arena_str(arena, buffer_str(&packed));
        rows.details = arena_copy(arena, details.items, details.len * sizeof(const Row *));
    }
    vec_free(&packed);
    vec_free(&details);
    return rows;
}

PossibleRows verdicts_emit_sure(Run *run, const FileVerdicts *file, Arena *arena)
{
    bool has_sure = false;
    vec_each (const UnusedVerdict, verdict, &file->verdicts)
        has_sure |= verdict->reason == REASON_NONE;
    if (has_sure)
        emit(run, file, REASON_NONE);
    return pack_possible(file, arena);
}

void verdicts_emit_possible(Run *run, const PossibleRows *rows)
{
    FileVerdicts file = {rows->path, .stamp = rows->stamp};
    UnusedVerdict verdict = {.reason = REASON_UNCLEAR_USE};
    const Row **details = rows->details;
    for (ByteReader reader = reader_of(rows->packed); reader_has_more(&reader);) {
        verdict.offset += reader_number(&reader);
        uint32_t length = reader_number(&reader);
        verdict.length = (uint16_t)(length >> 1);
        if (length & 1)
            verdict.details = *details++;
        vec_push(&file.verdicts, verdict);
    }
    emit(run, &file, REASON_UNCLEAR_USE);
    vec_free(&file.verdicts);
}
