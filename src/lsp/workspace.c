#include "lsp/workspace.h"

#include "base/memory.h"
#include "base/path.h"
#include "lsp/uri.h"
#include "store/contents.h"
#include "tree/file.h"

/* An editor asks about the cursor while the colours of its file are being worked out. */
enum { FREE_SEATS_MAX = 2 };

/* Links in folders above the root, as in `/home -> /usr/home`, stand between the two names. */
static void match_folders(Workspace *workspace, Str folder)
{
    for (; folder.len > 1; folder = path_parent(folder)) {
        Str real = path_real(&workspace->arena, folder, NULL);
        if (workspace->real_folder.len && !str_equal(real, path_parent(workspace->real_folder)))
            return;
        workspace->spelled_folder = arena_str(&workspace->arena, folder);
        workspace->real_folder = real;
        if (real.len <= workspace->root.len)
            return;
    }
}

Workspace *workspace_new(Indexer *indexer, const Settings *settings, Str folder)
{
    Workspace *workspace = memory_new(1, sizeof *workspace);
    workspace->indexer = indexer;
    workspace->settings = settings;
    workspace->tags = text_tags_new(settings);
    Snapshot *snapshot = indexer_snapshot(indexer);
    workspace->root = arena_str(&workspace->arena, snapshot_root(snapshot));
    snapshot_release(snapshot);
    match_folders(workspace, folder);
    pthread_mutex_init(&workspace->laying, NULL);
    pthread_mutex_init(&workspace->seating, NULL);
    return workspace;
}

static void forget_laid(Workspace *workspace)
{
    snapshot_release(workspace->laid);
    snapshot_release(workspace->base);
    buffers_release(workspace->files);
}

void workspace_free(Workspace *workspace)
{
    vec_each (Seat, seat, &workspace->free_seats)
        workspace_free_seat(*seat);
    vec_free(&workspace->free_seats);
    forget_laid(workspace);
    text_tags_free(workspace->tags);
    pthread_mutex_destroy(&workspace->laying);
    pthread_mutex_destroy(&workspace->seating);
    arena_free(&workspace->arena);
    free(workspace);
}

Str workspace_path(const Workspace *workspace, Arena *arena, Str uri)
{
    Str path = uri_to_path(arena, uri);
    for (Str known = path; known.len > 1; known = path_parent(known)) {
        Str real = path_real(arena, known, NULL);
        if (real.len > 0)
            return path_below(workspace->root, path_join(arena, real, path_below(known, path)));
    }
    return path;
}

void workspace_add_uri(const Workspace *workspace, Str path, Buffer *out)
{
    Arena arena = {0};
    path = path_join(&arena, workspace->root, path);
    if (workspace->real_folder.len && path_is_within(workspace->real_folder, path))
        path =
            path_join(&arena, workspace->spelled_folder, path_below(workspace->real_folder, path));
    uri_add(out, path);
    arena_free(&arena);
}

static uint64_t stamp_if_on_disk(const Snapshot *base, Str path, Str text)
{
    uint64_t stamp = contents_stamp(base, path);
    Buffer saved = {0};
    bool is_same = contents_read(base, path, &saved, NULL) && str_equal(buffer_str(&saved), text);
    vec_free(&saved);
    return is_same ? stamp : 0;
}

static bool is_indexed(const Snapshot *base, const OpenFile *file)
{
    FileId entry = snapshot_find_file(base, file->path);
    return file->disk_stamp && file->disk_stamp == contents_indexed_stamp(base, file->path, entry);
}

/* A text is tagged only once a request needs it, and not while the index has the very same. */
static Unsaved *stand_in_for(Workspace *workspace, const Snapshot *base, OpenFile *file)
{
    if (file->stand_in && (file->has_entry || is_indexed(base, file)))
        return file->stand_in;
    Buffer text = {0};
    buffer_add(&text, (Str){file->text.items, file->text.len});
    (void)file_decode(&text, NULL); /* an editor has decoded UTF-16 */
    if (!file->is_edited)
        file->disk_stamp = stamp_if_on_disk(base, file->path, buffer_str(&text));
    file->has_entry = !is_indexed(base, file);
    unsaved_release(file->stand_in);
    file->stand_in = file->has_entry
                         ? text_tags_index(workspace->tags, file->path, buffer_str(&text))
                         : unsaved_new(file->path, buffer_str(&text), NULL);
    vec_free(&text);
    return file->stand_in;
}

static Snapshot *lay_over_newest(Workspace *workspace, OpenFiles *files)
{
    pthread_mutex_lock(&workspace->laying);
    Snapshot *base = indexer_snapshot(workspace->indexer);
    if (base != workspace->base || files != workspace->files) {
        VEC(Unsaved *) stand_ins = {0};
        vec_each (OpenFile *, file, &files->list)
            vec_push(&stand_ins, stand_in_for(workspace, base, *file));
        forget_laid(workspace);
        workspace->base = snapshot_retain(base);
        workspace->files = buffers_retain(files);
        workspace->laid = unsaved_lay_over(base, stand_ins.items, stand_ins.len);
        vec_free(&stand_ins);
    }
    Snapshot *laid = snapshot_retain(workspace->laid);
    pthread_mutex_unlock(&workspace->laying);
    snapshot_release(base);
    return laid;
}

Seat workspace_take_seat(Workspace *workspace)
{
    pthread_mutex_lock(&workspace->seating);
    Seat seat = {0};
    if (workspace->free_seats.len > 0)
        seat = workspace->free_seats.items[--workspace->free_seats.len];
    pthread_mutex_unlock(&workspace->seating);
    return seat;
}

bool workspace_turn_seat(Workspace *workspace, Seat *seat, OpenFiles *files)
{
    Snapshot *newest = lay_over_newest(workspace, files);
    bool turns = newest != seat->snapshot;
    if (!seat->resolver)
        seat->resolver = resolver_new(newest, workspace->settings);
    else if (turns)
        resolver_move(seat->resolver, newest);
    snapshot_release(seat->snapshot);
    seat->snapshot = newest;
    return turns;
}

void workspace_give_seat(Workspace *workspace, Seat seat)
{
    resolver_set_cancel(seat.resolver, NULL);
    resolver_trim(seat.resolver);
    pthread_mutex_lock(&workspace->seating);
    bool has_room = workspace->free_seats.len < FREE_SEATS_MAX;
    if (has_room)
        vec_push(&workspace->free_seats, seat);
    pthread_mutex_unlock(&workspace->seating);
    if (!has_room)
        workspace_free_seat(seat);
}

void workspace_free_seat(Seat seat)
{
    resolver_free(seat.resolver);
    snapshot_release(seat.snapshot);
}
