#include "index/ignored.h"

#include "base/map.h"
#include "base/memory.h"
#include "base/path.h"

typedef struct Candidate {
    Str path;
    bool needed;
    struct Candidate *namesake; /* the next with the same base name */
} Candidate;

struct Ignored {
    Arena arena;
    Map by_path;
    Map by_base_name;
    VEC(Candidate *) firsts; /* of each base name */
};

/* One look at the #includes of one base name. */
typedef struct {
    Ignored *ignored;
    const Snapshot *snapshot;
    Candidate *namesakes;
    Arena arena;
    Map judged; /* the written paths that have been matched by their endings */
    Strs *needed;
} Search;

Ignored *ignored_new(const Strs *paths)
{
    Ignored *ignored = memory_new(1, sizeof *ignored);
    vec_each (const Str, path, paths) {
        Candidate *candidate = arena_new(&ignored->arena, Candidate, 1);
        candidate->path = *path;
        map_put(&ignored->by_path, str_hash(*path, 0), candidate);
        uint64_t key = str_hash(path_base(*path), 0);
        Candidate *first = map_get(&ignored->by_base_name, key);
        if (first) {
            candidate->namesake = first->namesake;
            first->namesake = candidate;
        } else {
            map_put(&ignored->by_base_name, key, candidate);
            vec_push(&ignored->firsts, candidate);
        }
    }
    return ignored;
}

void ignored_free(Ignored *ignored)
{
    map_free(&ignored->by_path);
    map_free(&ignored->by_base_name);
    vec_free(&ignored->firsts);
    arena_free(&ignored->arena);
    free(ignored);
}

bool ignored_is_needed(const Ignored *ignored, Str path)
{
    const Candidate *candidate = map_get(&ignored->by_path, str_hash(path, 0));
    return candidate && candidate->needed;
}

static void need(Search *search, Candidate *candidate)
{
    if (!candidate->needed)
        vec_push(search->needed, candidate->path);
    candidate->needed = true;
}

/* A namesake outside the tree, such as a system's config.h, does not count. */
static bool listed_file_ends_in(const Snapshot *snapshot, Str ending)
{
    FileIds files = {0};
    snapshot_files_named(snapshot, path_base(ending), &files);
    bool found = false;
    vec_each (FileId, file, &files) {
        FileInfo info = snapshot_file(snapshot, *file);
        found = found || (!(info.flags & FILE_IGNORED) && !path_is_absolute(info.path) &&
                          path_ends_in(info.path, ending));
    }
    vec_free(&files);
    return found;
}

static void judge_include(Search *search, Str includer, const Include *include)
{
    Str beside = path_join(&search->arena, path_parent(includer), include->path);
    Candidate *neighbour = map_get(&search->ignored->by_path, str_hash(beside, 0));
    if (neighbour && !(include->flags & INCLUDE_ANGLED)) {
        need(search, neighbour);
        return;
    }
    Str ending = path_normalise(&search->arena, include->path);
    while (str_starts_with(ending, STR("../")))
        str_take(&ending, '/');
    if (map_get(&search->judged, str_hash(ending, 0)))
        return;
    map_put(&search->judged, str_hash(ending, 0), search);
    if (listed_file_ends_in(search->snapshot, ending))
        return;
    for (Candidate *candidate = search->namesakes; candidate; candidate = candidate->namesake)
        if (path_ends_in(candidate->path, ending))
            need(search, candidate);
}

static void judge_includer(Search *search, FileId file)
{
    FileInfo info = snapshot_file(search->snapshot, file);
    if (path_is_absolute(info.path) ||
        (info.flags & FILE_IGNORED && !ignored_is_needed(search->ignored, info.path)))
        return;
    Includes includes = {0};
    snapshot_includes(search->snapshot, file, &includes);
    vec_each (Include, include, &includes)
        if (str_equal(path_base(include->path), path_base(search->namesakes->path)))
            judge_include(search, info.path, include);
    vec_free(&includes);
}

void ignored_find_needed(Ignored *ignored, const Snapshot *snapshot, Strs *needed)
{
    FileIds includers = {0};
    for (size_t i = 0; i < ignored->firsts.len; i++) {
        Search search = {.ignored = ignored,
                         .snapshot = snapshot,
                         .namesakes = ignored->firsts.items[i],
                         .needed = needed};
        includers.len = 0;
        snapshot_files_including(snapshot, path_base(search.namesakes->path), &includers);
        vec_each (FileId, file, &includers)
            judge_includer(&search, *file);
        map_free(&search.judged);
        arena_free(&search.arena);
    }
    vec_free(&includers);
}
