#include "index/headers.h"

#include "base/memory.h"
#include "base/path.h"

typedef struct {
    Crew *crew;
    const ListedFiles *files;
    Str viewer;
    Map by_path;
    Map endings;    /* the hashes of the paths that #includes have written since the last round */
    bool *is_taken; /* for each of `files` */
    FileQueue next; /* those that have been taken, and not yet read */
} HeaderSearch;

static void take(HeaderSearch *search, const ListedFile *file)
{
    bool *is_taken = &search->is_taken[file - search->files->items];
    if (!*is_taken)
        vec_push(&search->next, file);
    *is_taken = true;
}

/* `"b.h"` means the file beside its includer, if there is one. Of `<../a/b.h>` it is only known
 * that its path ends in `a/b.h`. */
static void follow(HeaderSearch *search, Str from, const Includes *includes)
{
    Arena arena = {0};
    vec_each (const Include, include, includes) {
        Str ending = include->path;
        const ListedFile *beside =
            map_get(&search->by_path, str_hash(path_join(&arena, path_parent(from), ending), 0));
        while (str_starts_with(ending, STR("./")) || str_starts_with(ending, STR("../")))
            (void)str_take(&ending, '/');
        if (beside && !(include->flags & INCLUDE_ANGLED))
            take(search, beside);
        else
            map_put(&search->endings, str_hash(ending, 0), search);
    }
    arena_free(&arena);
}

static bool is_among(Str name, const Strs *names)
{
    vec_each (const Str, each, names)
        if (str_equal(*each, name))
            return true;
    return false;
}

/* `<asm/page.h>` does not mean that of another architecture than this machine's or the viewer's. */
static bool is_meant(const HeaderSearch *search, Str path)
{
    Str ending = path;
    while (ending.len > 0 && !map_get(&search->endings, str_hash(ending, 0)))
        (void)str_take(&ending, '/');
    const Settings *settings = search->crew->tree.settings;
    for (Str above = str_slice(path, 0, ending.len ? path.len - ending.len : 0); above.len > 0;) {
        Str folder = str_take(&above, '/');
        if (is_among(folder, &settings->architectures) && !settings->build.machine.len &&
            !is_among(folder, &settings->architecture) && !str_contains(search->viewer, folder))
            return false;
    }
    return ending.len > 0;
}

static bool index_lacking(Crew *crew, const FileQueue *files, const Cancel *cancel, Error *error)
{
    FileQueue lacking = {0};
    Snapshot *snapshot = store_snapshot(crew->store);
    vec_each (const ListedFile *, file, files)
        if (snapshot_find_file(snapshot, (*file)->path) == FILE_NONE)
            vec_push(&lacking, *file);
    snapshot_release(snapshot);
    bool done = crew_index(crew, &lacking, false, cancel, error);
    vec_free(&lacking);
    return done;
}

static bool run_round(HeaderSearch *search, const Cancel *cancel, Error *error)
{
    vec_each (const ListedFile, file, search->files)
        if (is_meant(search, file->path))
            take(search, file);
    map_free(&search->endings);
    FileQueue round = search->next;
    search->next = (FileQueue){0};
    bool done = index_lacking(search->crew, &round, cancel, error);
    Snapshot *snapshot = store_snapshot(search->crew->store);
    Includes includes = {0};
    vec_each (const ListedFile *, file, &round) {
        FileId entry = snapshot_find_file(snapshot, (*file)->path);
        includes.len = 0;
        if (entry != FILE_NONE)
            snapshot_includes(snapshot, entry, &includes);
        follow(search, (*file)->path, &includes);
    }
    vec_free(&includes);
    snapshot_release(snapshot);
    vec_free(&round);
    return done && (!cancel_requested(cancel) || error_set(error, "cancelled"));
}

bool headers_hurry(Crew *crew, const Listing *listing, Str path, const Includes *includes,
                   const Cancel *cancel, Error *error)
{
    HeaderSearch search = {crew, &listing->files, path, listing_by_path(listing),
                           .is_taken = memory_new(listing->files.len + 1, sizeof(bool))};
    follow(&search, path, includes);
    bool done = true;
    while (done && (search.next.len > 0 || search.endings.len > 0))
        done = run_round(&search, cancel, error);
    vec_free(&search.next);
    map_free(&search.endings);
    map_free(&search.by_path);
    free(search.is_taken);
    return done;
}
