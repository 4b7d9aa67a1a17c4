#include "query/batch.h"

static Str keep(Batch *batch, Str text, Str kept)
{
    if (text.len == 0)
        return (Str){0};
    return str_equal(text, kept) ? kept : arena_str(&batch->arena, text);
}

void batch_add(Batch *batch, const Row *row)
{
    Row last = batch->rows.len ? vec_last(&batch->rows) : (Row){0};
    Row copy = *row;
    /* Comparing a very long line once for each of its rows would take quadratic time. */
    bool same_line = batch->rows.len && row->line == last.line && str_equal(row->path, last.path);
    copy.text = same_line ? last.text : keep(batch, row->text, (Str){0});
    copy.path = keep(batch, row->path, last.path);
    copy.name = keep(batch, row->name, last.name);
    copy.kind = keep(batch, row->kind, last.kind);
    copy.scope = keep(batch, row->scope, last.scope);
    copy.in = keep(batch, row->in, last.in);
    copy.in_place.path = keep(batch, row->in_place.path, copy.path);
    vec_push(&batch->rows, copy);
}

size_t batch_bytes(const Batch *batch)
{
    return batch->arena.held_bytes + batch->rows.capacity * sizeof(Row);
}

void batch_free(Batch *batch)
{
    vec_free(&batch->rows);
    arena_free(&batch->arena);
}
