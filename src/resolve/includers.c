/* From a file back to the lines that include it. */
#include "base/path.h"
#include "resolve/includes.h"
#include "resolve/nearness.h"

typedef struct {
    Str path;
    Inclusion inclusion;
} Found;

static int by_place(const void *one, const void *other)
{
    const Found *a = one;
    const Found *b = other;
    int order = str_compare(a->path, b->path);
    return order ? order : (int)a->inclusion.line - (int)b->inclusion.line;
}

const Inclusions *includes_of(Resolver *resolver, FileId id)
{
    uint64_t key = resolver_key(NOTE_INCLUDERS, id, NULL);
    Inclusions *inclusions = map_get(&resolver->known, key);
    if (inclusions)
        return inclusions;
    Str base = path_base(snapshot_file(resolver->snapshot, id).path);
    FileIds files = {0};
    snapshot_files_including(resolver->snapshot, base, &files);
    VEC(Found) found = {0};
    Includes includes = {0};
    File *viewer = resolver->viewer;
    vec_each (FileId, file, &files) {
        /* Each includer is read as its own architecture would read it. */
        File includer = {.source.path = snapshot_file(resolver->snapshot, *file).path};
        resolver->viewer = &includer;
        includes.len = 0;
        snapshot_includes(resolver->snapshot, *file, &includes);
        vec_each (Include, include, &includes)
            if (str_equal(path_base(include->path), base) &&
                includes_find(resolver, includer.source.path, include->path,
                              include->flags & INCLUDE_ANGLED) == id)
                vec_push(&found, (Found){includer.source.path,
                                         {*file, include->line, include->flags & INCLUDE_NESTED}});
        resolver->viewer = viewer;
    }
    vec_sort(&found, by_place);
    inclusions = arena_new(&resolver->lasting, Inclusions, 1);
    inclusions->items = arena_new(&resolver->lasting, Inclusion, found.len);
    vec_each (Found, each, &found)
        inclusions->items[inclusions->len++] = each->inclusion;
    vec_free(&found);
    vec_free(&includes);
    vec_free(&files);
    map_put(&resolver->known, key, inclusions);
    return inclusions;
}

bool includes_directly(Resolver *resolver, FileId includer, FileId id)
{
    if (includer == FILE_NONE)
        return false;
    Str from = snapshot_file(resolver->snapshot, includer).path;
    Str base = path_base(snapshot_file(resolver->snapshot, id).path);
    Includes includes = {0};
    snapshot_includes(resolver->snapshot, includer, &includes);
    bool found = false;
    vec_each (Include, include, &includes)
        found = found || (str_equal(path_base(include->path), base) &&
                          includes_find(resolver, from, include->path,
                                        include->flags & INCLUDE_ANGLED) == id);
    vec_free(&includes);
    return found;
}

/* A translation unit if there is one, and else a header; the nearer the better. */
static FileId likeliest_includer(Resolver *resolver, FileId id)
{
    Str path = snapshot_file(resolver->snapshot, id).path;
    FileIds files = {0};
    snapshot_files_including(resolver->snapshot, path_base(path), &files);
    FileId best = FILE_NONE;
    Str best_path = {0};
    int best_score = -1;
    vec_each (FileId, file, &files) {
        Str from = snapshot_file(resolver->snapshot, *file).path;
        bool is_assembly =
            language_family(snapshot_file(resolver->snapshot, *file).language) == FAMILY_ASSEMBLY;
        int score = (nearness_architecture_fit(resolver, from) >= 0) * 2 +
                    (language_is_unit(from) && !is_assembly);
        score = score * NEARNESS_LIMIT + nearness_score(resolver, path, from);
        if ((score > best_score || (score == best_score && str_compare(from, best_path) < 0)) &&
            includes_directly(resolver, *file, id)) {
            best = *file;
            best_path = from;
            best_score = score;
        }
    }
    vec_free(&files);
    return best;
}

File *includes_user(Resolver *resolver, File *file)
{
    enum { MOST_STEPS = 6 };
    FileId id = file->source.file;
    if (id == FILE_NONE || language_is_unit(file->source.path))
        return NULL;
    uint64_t key = resolver_key(NOTE_USER, id, NULL);
    FileId *user = map_get(&resolver->known, key);
    if (!user) {
        user = arena_new(&resolver->lasting, FileId, 1);
        *user = FILE_NONE;
        for (int i = 0; i < MOST_STEPS && (id = likeliest_includer(resolver, id)) != FILE_NONE;
             i++) {
            *user = id;
            if (language_is_unit(snapshot_file(resolver->snapshot, id).path))
                break;
        }
        map_put(&resolver->known, key, user);
    }
    File *found = *user == FILE_NONE ? NULL : file_by_id(resolver, *user);
    return found && found != file && file_unit(found) ? found : NULL;
}

size_t includes_estimate(Resolver *resolver, FileId id)
{
    enum { SAMPLES = 24 };
    if (id == FILE_NONE)
        return 0;
    uint64_t key = resolver_key(NOTE_ESTIMATE, id, NULL);
    size_t *estimate = map_get(&resolver->known, key);
    if (estimate)
        return *estimate;
    FileIds files = {0};
    snapshot_files_including(resolver->snapshot,
                             path_base(snapshot_file(resolver->snapshot, id).path), &files);
    size_t step = files.len / SAMPLES + 1;
    estimate = arena_new(&resolver->lasting, size_t, 1);
    for (size_t i = 0; i < files.len; i += step)
        *estimate += includes_directly(resolver, files.items[i], id) ? step : 0;
    vec_free(&files);
    map_put(&resolver->known, key, estimate);
    return *estimate;
}
