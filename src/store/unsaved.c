#include "store/unsaved.h"

#include "base/file_io.h"
#include "base/memory.h"
#include "store/parts.h"

#include <unistd.h>

struct Unsaved {
    atomic_uint references;
    Arena arena;
    Str path;
    Str text;
    uint64_t stamp;
    Segment *segment; /* or NULL */
};

static Segment *segment_of(Batch *entry)
{
    int file = file_io_open_nameless();
    if (file < 0)
        return NULL;
    Draft *draft = draft_new(file);
    batch_write(entry, draft);
    Segment *segment = draft_finish(draft, NULL) ? segment_open(file, 0) : NULL;
    close(file);
    return segment;
}

Unsaved *unsaved_new(Str path, Str text, Batch *entry)
{
    Unsaved *file = memory_new(1, sizeof *file);
    file->references = 1;
    file->path = arena_str(&file->arena, path);
    file->text = arena_str(&file->arena, text);
    file->stamp = str_hash(text, 0) | 1;
    file->segment = entry ? segment_of(entry) : NULL;
    return file;
}

void unsaved_release(Unsaved *file)
{
    if (!file || atomic_fetch_sub(&file->references, 1) > 1)
        return;
    segment_release(file->segment);
    arena_free(&file->arena);
    free(file);
}

Snapshot *unsaved_lay_over(const Snapshot *base, Unsaved *const *files, size_t count)
{
    Snapshot *snapshot = snapshot_new_after(base);
    snapshot->complete = base->complete;
    snapshot->ctags = base->ctags;
    vec_each (const Part, part, &base->parts)
        snapshot_add_part(snapshot, part->segment, part->hidden);
    for (size_t i = 0; i < count; i++) {
        Unsaved *file = files[i];
        if (unsaved_find(snapshot, file->path))
            continue;
        atomic_fetch_add(&file->references, 1);
        map_put(&snapshot->unsaved, str_hash(file->path, 0), file);
        if (!file->segment)
            continue;
        FileId replaced = snapshot_find_file(base, file->path);
        if (replaced != FILE_NONE)
            snapshot_hide_file(snapshot, replaced);
        snapshot_add_part(snapshot, file->segment, NULL);
    }
    return snapshot;
}

const Unsaved *unsaved_find(const Snapshot *snapshot, Str path)
{
    return snapshot->unsaved.len ? map_get(&snapshot->unsaved, str_hash(path, 0)) : NULL;
}

Str unsaved_text(const Unsaved *file)
{
    return file->text;
}

uint64_t unsaved_stamp(const Unsaved *file)
{
    return file->stamp;
}
