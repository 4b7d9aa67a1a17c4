#include "query/changes/patched.h"

#include "base/map.h"
#include "base/memory.h"
#include "base/path.h"
#include "query/traces/endings.h"
#include "store/contents.h"

static bool is_in_tree(const Snapshot *snapshot, Str path)
{
    return path.len > 0 && snapshot_find_file(snapshot, path) != FILE_NONE;
}

/* As written, from the start directory, or as `patch -p1` reads it. Empty if there is no such file.
 * Only the index is asked, so a patch cannot have a file outside the tree read. */
static Str find_exactly(const Snapshot *snapshot, Str start, Str written, Arena *arena)
{
    Str inner = written;
    str_take(&inner, '/');
    Str ways[] = {path_normalise(arena, written),
                  path_below(snapshot_root(snapshot), path_join(arena, start, written)),
                  path_normalise(arena, inner)};
    for (size_t i = 0; written.len && i < COUNT_OF(ways); i++)
        if (is_in_tree(snapshot, ways[i]))
            return ways[i];
    return (Str){0};
}

static void find_file(const Snapshot *snapshot, Str start, PatchedFile *file, Arena *arena)
{
    Str before = file->first->diff->paths[SIDE_BEFORE];
    Str after = file->last->diff->paths[SIDE_AFTER];
    file->blobs[SIDE_BEFORE] = file->first->diff->blobs[SIDE_BEFORE];
    file->blobs[SIDE_AFTER] = file->last->diff->blobs[SIDE_AFTER];
    file->exists[SIDE_BEFORE] = before.len > 0;
    file->exists[SIDE_AFTER] = after.len > 0;
    Str written = after.len ? after : before.len ? before : file->first->diff->paths[SIDE_AFTER];
    file->path = path_normalise(arena, written);
    /* A new `docs/README` is not the `README` that the tree has. */
    if (before.len == 0 || after.len == 0)
        return;
    Str found = find_exactly(snapshot, start, after, arena);
    found = found.len ? found : find_exactly(snapshot, start, before, arena);
    Strs alike = {0};
    if (found.len == 0)
        file->is_guess = !endings_find_files(snapshot, arena, after, &alike) || alike.len > 1;
    file->path = found.len ? found : alike.len ? alike.items[0] : file->path;
    vec_free(&alike);
}

PatchedFiles patched_list(const Snapshot *snapshot, Str start, const Patch *patch, Arena *arena)
{
    PatchedFiles files = {arena_new(arena, PatchedFile, patch->files.len), 0};
    Map by_name = {0}; /* that each has after the diffs so far */
    vec_each (const PatchFile, diff, &patch->files) {
        Str before = diff->paths[diff->paths[SIDE_BEFORE].len ? SIDE_BEFORE : SIDE_AFTER];
        Str after = diff->paths[SIDE_AFTER].len ? diff->paths[SIDE_AFTER] : before;
        if (path_normalise(arena, after).len == 0)
            continue;
        PatchedFile *file = map_get(&by_name, str_hash(before, 0));
        file = file ? file : map_get(&by_name, str_hash(after, 0));
        file = file ? file : &files.items[files.len++];
        PatchStep *step = arena_new(arena, PatchStep, 1);
        *step = (PatchStep){diff, file->last, NULL};
        if (file->last)
            file->last->later = step;
        file->first = file->first ? file->first : step;
        file->last = step;
        map_put(&by_name, str_hash(after, 0), file);
    }
    map_free(&by_name);
    for (size_t i = 0; i < files.len; i++)
        find_file(snapshot, start.len ? start : snapshot_root(snapshot), &files.items[i], arena);
    return files;
}

/* The diff of a new file has all of its text, and so has that of a deleted one. */
static PatchFit take_step(const PatchFile *diff, DiffSide wanted, Buffer *text)
{
    if (diff->paths[SIDE_BEFORE].len == 0 || diff->paths[SIDE_AFTER].len == 0)
        text->len = 0;
    return patch_fit(diff, wanted, text);
}

PatchFit patched_undo(const PatchedFile *file, Buffer *text)
{
    PatchFit worst = FIT_EXACT;
    for (const PatchStep *step = file->last; step; step = step->earlier) {
        PatchFit fit = take_step(step->diff, SIDE_BEFORE, text);
        worst = fit > worst ? fit : worst;
    }
    return worst;
}

static bool read_blobs(const Snapshot *snapshot, const PatchedFile *file, PatchedTexts *texts,
                       const Cancel *cancel)
{
    Buffer sides[SIDE_COUNT] = {0};
    bool is_read = true;
    for (DiffSide side = 0; side < SIDE_COUNT && is_read; side++)
        is_read = !file->exists[side] ||
                  repository_read_blob(snapshot_repository(snapshot), file->blobs[side],
                                       &sides[side], cancel, NULL);
    for (DiffSide side = 0; side < SIDE_COUNT; side++) {
        vec_free(is_read ? &texts->sides[side] : &sides[side]);
        if (is_read)
            texts->sides[side] = sides[side];
    }
    return is_read;
}

/* Going forward, a diff of a series is not found if a later one that is applied has changed its
 * lines. So it is the way back that shows whether they all fit. */
PatchedTexts patched_read(const Snapshot *snapshot, const PatchedFile *file, const Cancel *cancel)
{
    PatchedTexts texts = {0};
    if (is_in_tree(snapshot, file->path))
        contents_read(snapshot, file->path, &texts.present, NULL);
    buffer_add(&texts.sides[SIDE_AFTER], buffer_str(&texts.present));
    for (const PatchStep *step = file->first; step; step = step->later)
        take_step(step->diff, SIDE_AFTER, &texts.sides[SIDE_AFTER]);
    buffer_add(&texts.sides[SIDE_BEFORE], buffer_str(&texts.sides[SIDE_AFTER]));
    texts.fit = patched_undo(file, &texts.sides[SIDE_BEFORE]);
    if (texts.fit != FIT_EXACT && read_blobs(snapshot, file, &texts, cancel))
        texts.fit = FIT_EXACT;
    return texts;
}

void patched_free_texts(PatchedTexts *texts)
{
    vec_free(&texts->sides[SIDE_BEFORE]);
    vec_free(&texts->sides[SIDE_AFTER]);
    vec_free(&texts->present);
}
