#include "query/core/run.h"

#include "base/path.h"
#include "match/glob.h"

Resolver *run_new_resolver(const Run *run)
{
    Resolver *resolver = resolver_new(run->snapshot, run->settings);
    resolver_set_cancel(resolver, run->cancel);
    return resolver;
}

Resolver *run_resolver(Run *run)
{
    if (!run->resolver)
        run->resolver = run_new_resolver(run);
    return run->resolver;
}

void run_drop_resolver(Run *run)
{
    if (run->resolver != run->lent)
        resolver_free(run->resolver);
    run->resolver = NULL;
}

/* The path as it is printed, where that differs from the path in the tree. */
static Str path_from_start(const Run *run, Arena *arena, Str path)
{
    Str root = snapshot_root(run->snapshot);
    Str start = run->query->start;
    if (start.len == 0 || str_equal(start, root) || path_is_absolute(path))
        return (Str){0};
    return path_relative(arena, start, path_join(arena, root, path));
}

bool run_wants_path(const Run *run, Str path)
{
    const Strs *globs = &run->query->paths;
    if (globs->len == 0)
        return true;
    Arena arena = {0};
    Str printed = path_from_start(run, &arena, path);
    bool any_keeps = false;
    bool kept = false;
    bool dropped = false;
    vec_each (const Str, each, globs) {
        bool drops = str_starts_with(*each, STR("!"));
        Str glob = str_slice(*each, drops, each->len);
        bool matches = glob_matches(glob, path) ||
                       (printed.len && !path_is_absolute(glob) && glob_matches(glob, printed));
        any_keeps |= !drops;
        kept |= matches && !drops;
        dropped |= matches && drops;
    }
    arena_free(&arena);
    return (kept || !any_keeps) && !dropped;
}

void run_list_files(const Run *run, Str folder, unsigned unwanted_flags, Strs *paths)
{
    FileId limit = snapshot_file_limit(run->snapshot);
    for (FileId file = 0; file < limit; file++) {
        if (!snapshot_file_is_live(run->snapshot, file))
            continue;
        FileInfo info = snapshot_file(run->snapshot, file);
        if (!(info.flags & unwanted_flags) && path_is_within(folder, info.path) &&
            run_wants_path(run, info.path))
            vec_push(paths, info.path);
    }
}

/* The tree's own files come before those from outside it. */
static int compare_paths(const void *first, const void *second)
{
    Str a = *(const Str *)first;
    Str b = *(const Str *)second;
    int order = path_is_absolute(a) - path_is_absolute(b);
    return order ? order : str_compare(a, b);
}

void run_sort_paths(Strs *paths)
{
    vec_sort(paths, compare_paths);
    size_t kept = 0;
    vec_each (Str, path, paths)
        if (kept == 0 || !str_equal(*path, paths->items[kept - 1]))
            paths->items[kept++] = *path;
    paths->len = kept;
}

static bool is_repeat(Run *run, const Row *row)
{
    uint64_t key = str_hash(row->path, map_key(row->line, row->column));
    /* A macro may paste the names of several callees from one argument. */
    key = row->role == ROLE_CALL ? str_hash(row->name, key) : key;
    if (map_get(&run->delivered, key))
        return true;
    map_put(&run->delivered, key, run);
    return false;
}

void run_deliver(Run *run, const Row *row)
{
    if (run_is_over(run) || (run->distinct && is_repeat(run, row)))
        return;
    run->rows_delivered++;
    const ObjectId *revision = snapshot_revision(run->snapshot);
    Row dated;
    if (revision->digits[0] && row->revision.len == 0 && !path_is_absolute(row->path)) {
        dated = *row;
        dated.revision = object_id_str(revision);
        row = &dated;
    }
    if (!run->sink(run->context, row))
        atomic_store(&run->ended, true);
}

void run_emit(Run *run, const Row *row)
{
    if (!run_wants_path(run, row->path))
        return;
    if (row->sure)
        run_deliver(run, row);
    else
        kept_add(&run->possible, row);
}

void run_release(Run *run)
{
    vec_each (Row, row, &run->possible.rows)
        run_deliver(run, row);
    kept_free(&run->possible);
}

void run_free(Run *run)
{
    run_drop_resolver(run);
    kept_free(&run->possible);
    map_free(&run->delivered);
    arena_free(&run->arena);
}

void run_note_limits(const Run *run, const Resolver *resolver)
{
    Error *notice = run->query->notice;
    if (resolver && notice && !notice->message[0])
        (void)resolver_notice(resolver, notice);
}
