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

static int compare_paths(const void *one, const void *other)
{
    return str_compare((*(Unsaved *const *)one)->path, (*(Unsaved *const *)other)->path);
}

Snapshot *unsaved_lay_over(const Snapshot *base, Unsaved *const *files, size_t count)
{
    Snapshot *snapshot = snapshot_new_after(base);
    snapshot->complete = base->complete;
    snapshot->ctags = base->ctags;
    vec_each (const Part, part, &base->parts)
        snapshot_add_part(snapshot, part->segment, part->hidden);
    VEC(Unsaved *) indexed = {0};
    for (size_t i = 0; i < count; i++) {
        if (unsaved_find(snapshot, files[i]->path))
            continue;
        atomic_fetch_add(&files[i]->references, 1);
        map_put(&snapshot->unsaved, str_hash(files[i]->path, 0), files[i]);
        if (files[i]->segment)
            vec_push(&indexed, files[i]);
    }
    vec_sort(&indexed, compare_paths); /* so that each keeps its FileId */
    vec_each (Unsaved *, file, &indexed) {
        FileId replaced = snapshot_find_file(base, (*file)->path);
        if (replaced != FILE_NONE)
            snapshot_hide_file(snapshot, replaced);
        snapshot_add_part(snapshot, (*file)->segment, NULL);
        snapshot->unsaved_parts++;
    }
    vec_free(&indexed);
    return snapshot;
}

bool unsaved_owns_entry(const Snapshot *snapshot, FileId file)
{
    return file >= snapshot->file_limit - snapshot->unsaved_parts;
}

static bool are_same_parts(const Part *one, const Part *other)
{
    return one->segment == other->segment && one->hidden_count == other->hidden_count &&
           (one->hidden_count == 0 ||
            memcmp(one->hidden, other->hidden, part_hidden_bytes(one)) == 0);
}

bool unsaved_is_all_that_differs(const Snapshot *one, const Snapshot *other)
{
    if (one->parts.len != other->parts.len || one->unsaved_parts != other->unsaved_parts)
        return false;
    for (size_t i = 0; i < one->parts.len; i++) {
        FileId file = one->parts.items[i].first_file;
        if (i < one->parts.len - one->unsaved_parts
                ? !are_same_parts(&one->parts.items[i], &other->parts.items[i])
                : !str_equal(snapshot_file(one, file).path, snapshot_file(other, file).path))
            return false;
    }
    return true;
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
