#include "query/core/kept.h"

static Str keep(KeptRows *kept, Str text, Str earlier)
{
    if (text.len == 0)
        return (Str){0};
    return str_equal(text, earlier) ? earlier : arena_str(&kept->arena, text);
}

void kept_add(KeptRows *kept, const Row *row)
{
    Row last = kept->rows.len ? vec_last(&kept->rows) : (Row){0};
    Row copy = *row;
    /* Comparing a very long line once for each of its rows would take quadratic time. */
    bool same_line = kept->rows.len && row->line == last.line && str_equal(row->path, last.path) &&
                     row->change == last.change && row->absent_line == last.absent_line &&
                     str_equal(row->revision, last.revision);
    copy.text = same_line ? last.text : keep(kept, row->text, (Str){0});
    copy.path = keep(kept, row->path, last.path);
    copy.name = keep(kept, row->name, last.name);
    copy.kind = keep(kept, row->kind, last.kind);
    copy.scope = keep(kept, row->scope, last.scope);
    copy.in = keep(kept, row->in, last.in);
    copy.revision = keep(kept, row->revision, last.revision);
    copy.when = keep(kept, row->when, last.when);
    copy.type = keep(kept, row->type, last.type);
    copy.signature = keep(kept, row->signature, last.signature);
    copy.body = keep(kept, row->body, last.body);
    copy.comment = keep(kept, row->comment, last.comment);
    copy.expansion = keep(kept, row->expansion, last.expansion);
    copy.code = keep(kept, row->code, last.code);
    copy.remark = keep(kept, row->remark, last.remark);
    copy.in_place.path = keep(kept, row->in_place.path, copy.path);
    if (row->commit) {
        Commit commit = {copy.revision, keep(kept, row->commit->author, (Str){0}),
                         keep(kept, row->commit->date, (Str){0}),
                         keep(kept, row->commit->subject, (Str){0})};
        copy.commit = arena_copy(&kept->arena, &commit, sizeof commit);
    }
    copy.through = keep(kept, row->through, last.through);
    copy.reached.path = keep(kept, row->reached.path, copy.path);
    copy.from = copy.to = (RowEnd){0};
    vec_push(&kept->rows, copy);
}

size_t kept_bytes(const KeptRows *kept)
{
    return kept->arena.held_bytes + kept->rows.capacity * sizeof(Row);
}

void kept_free(KeptRows *kept)
{
    vec_free(&kept->rows);
    arena_free(&kept->arena);
}
