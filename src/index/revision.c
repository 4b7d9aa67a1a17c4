#include "index/revision.h"

#include "base/path.h"
#include "store/contents.h"
#include "tree/comparison.h"

/* `hidden` gets the entries of `present` that are not of the revision. An entry is if its file is
 * as it was when it was read, and git knows that file to be the revision's. The folders that the
 * settings add have no history, and stay. */
static void find_unshared(const Crew *crew, const Snapshot *present, const Listing *stored,
                          const Strs *suspects, FileIds *hidden)
{
    Map same = listing_by_path(stored);
    vec_each (const Str, path, suspects)
        map_remove(&same, str_hash(*path, 0));
    Strs paths = {0};
    vec_each (const ListedFile, file, &stored->files)
        if (!file->problem && map_get(&same, str_hash(file->path, 0)))
            vec_push(&paths, file->path);
    Listing on_disk = {0};
    listing_add_paths(&on_disk, &crew->tree, &paths);
    Map by_path = listing_by_path(&on_disk);
    for (FileId entry = 0; entry < snapshot_file_limit(present); entry++) {
        if (!snapshot_file_is_live(present, entry))
            continue;
        FileInfo info = snapshot_file(present, entry);
        const ListedFile *file = map_get(&by_path, str_hash(info.path, 0));
        if (!path_is_absolute(info.path) &&
            (!file || file->stamp != info.stamp || info.flags & (FILE_SKIPPED | FILE_IGNORED)))
            vec_push(hidden, entry);
    }
    map_free(&by_path);
    listing_free(&on_disk);
    vec_free(&paths);
    map_free(&same);
}

static bool share_entries(Crew *crew, Repository *repository, const Listing *stored,
                          const Cancel *cancel, Error *error)
{
    Arena arena = {0};
    Strs suspects = {0};
    FileIds hidden = {0};
    Snapshot *present = store_snapshot(crew->lender);
    bool done =
        comparison_list_suspects(repository, &crew->revision, &arena, &suspects, cancel, error);
    if (done) {
        find_unshared(crew, present, stored, &suspects, &hidden);
        store_borrow(crew->store, crew->lender, present, &hidden);
    }
    snapshot_release(present);
    vec_free(&hidden);
    vec_free(&suspects);
    arena_free(&arena);
    return done;
}

bool revision_index(Crew *crew, const Cancel *cancel, Error *error)
{
    Snapshot *before = store_snapshot(crew->store);
    Repository *repository = snapshot_repository(before);
    Listing stored = {0};
    bool done = listing_read_commit(&stored, repository, &crew->revision, cancel, error);
    size_t kept = 0;
    vec_each (const ListedFile, file, &stored.files)
        if (!contents_is_excluded(crew->tree.settings, file->path))
            stored.files.items[kept++] = *file;
    stored.files.len = kept;
    if (done && crew->lender && snapshot_file_limit(before) == 0)
        done = share_entries(crew, repository, &stored, cancel, error);

    Snapshot *shared = store_snapshot(crew->store);
    FileQueue missing = {0};
    vec_each (const ListedFile, file, &stored.files)
        if (done && snapshot_find_file(shared, file->path) == FILE_NONE)
            vec_push(&missing, file);
    done = done && crew_index(crew, &missing, true, cancel, error);
    vec_free(&missing);
    listing_free(&stored);
    snapshot_release(shared);
    snapshot_release(before);
    return done;
}
