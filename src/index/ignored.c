#include "index/ignored.h"

#include "base/map.h"
#include "base/memory.h"
#include "base/path.h"

typedef struct IgnoredFile {
    Str path;
    bool needed;
    struct IgnoredFile *namesake; /* the next with the same base name */
} IgnoredFile;

struct Ignored {
    Arena arena;
    Map by_path;
    Map by_base_name;
    VEC(IgnoredFile *) firsts; /* of each base name */
};

/* One look at the #includes of one base name. */
typedef struct {
    Ignored *ignored;
    const Snapshot *snapshot;
    IgnoredFile *namesakes;
    Arena arena;
    Map judged; /* the written paths that have been matched by their endings */
    Strs *needed;
} IncludeCheck;

Ignored *ignored_new(const Strs *paths)
{
    Ignored *ignored = memory_new(1, sizeof *ignored);
    vec_each (const Str, path, paths) {
        IgnoredFile *candidate = arena_new(&ignored->arena, IgnoredFile, 1);
        candidate->path = *path;
        map_put(&ignored->by_path, str_hash(*path, 0), candidate);
        uint64_t key = str_hash(path_base(*path), 0);
        IgnoredFile *first = map_get(&ignored->by_base_name, key);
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
    const IgnoredFile *candidate = map_get(&ignored->by_path, str_hash(path, 0));
    return candidate && candidate->needed;
}

static void need(IncludeCheck *check, IgnoredFile *candidate)
{
    if (!candidate->needed)
        vec_push(check->needed, candidate->path);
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

static void judge_include(IncludeCheck *check, Str includer, const Include *include)
{
    Str beside = path_join(&check->arena, path_parent(includer), include->path);
    IgnoredFile *neighbour = map_get(&check->ignored->by_path, str_hash(beside, 0));
    if (neighbour && !(include->flags & INCLUDE_ANGLED)) {
        need(check, neighbour);
        return;
    }
    Str ending = path_normalise(&check->arena, include->path);
    while (str_starts_with(ending, STR("../")))
        str_take(&ending, '/');
    if (map_get(&check->judged, str_hash(ending, 0)))
        return;
    map_put(&check->judged, str_hash(ending, 0), check);
    if (listed_file_ends_in(check->snapshot, ending))
        return;
    for (IgnoredFile *candidate = check->namesakes; candidate; candidate = candidate->namesake)
        if (path_ends_in(candidate->path, ending))
            need(check, candidate);
}

static void judge_includer(IncludeCheck *check, FileId file)
{
    FileInfo info = snapshot_file(check->snapshot, file);
    if (path_is_absolute(info.path) ||
        (info.flags & FILE_IGNORED && !ignored_is_needed(check->ignored, info.path)))
        return;
    Includes includes = {0};
    snapshot_includes(check->snapshot, file, &includes);
    vec_each (Include, include, &includes)
        if (str_equal(path_base(include->path), path_base(check->namesakes->path)))
            judge_include(check, info.path, include);
    vec_free(&includes);
}

void ignored_find_needed(Ignored *ignored, const Snapshot *snapshot, Strs *needed)
{
    FileIds includers = {0};
    for (size_t i = 0; i < ignored->firsts.len; i++) {
        IncludeCheck check = {.ignored = ignored,
                              .snapshot = snapshot,
                              .namesakes = ignored->firsts.items[i],
                              .needed = needed};
        includers.len = 0;
        snapshot_files_including(snapshot, path_base(check.namesakes->path), &includers);
        vec_each (FileId, file, &includers)
            judge_includer(&check, *file);
        map_free(&check.judged);
        arena_free(&check.arena);
    }
    vec_free(&includers);
}
