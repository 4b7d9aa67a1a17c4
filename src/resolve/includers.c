/* From a file back to the lines that include it, and the scope that a fragment shares. */
#include "base/path.h"
#include "resolve/includes.h"
#include "resolve/nearness.h"

enum { MOST_HOSTS_TRIED = 8 };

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

Host includes_host_of(File *file, const Directive *include)
{
    Unit *unit = file_unit(file);
    Spot spot = unit_spot_in_code(unit, include->text.ptr);
    if (!spot.token)
        return (Host){file, include, {unit->root, unit->root->extent.first}};
    return (Host){file, include, unit_spot_after(spot)};
}

Host includes_host_at(Resolver *resolver, Inclusion inclusion)
{
    File *file = file_by_id(resolver, inclusion.file);
    if (!file || !file_unit(file))
        return (Host){0};
    Line line = lines_at_number(&file->source.lines, inclusion.line);
    const Directive *directive =
        line.text.len ? unit_directive_at(file->unit, line.text.ptr + line.text.len - 1) : NULL;
    return directive && directive->type == DIRECTIVE_INCLUDE ? includes_host_of(file, directive)
                                                             : (Host){0};
}

void includes_adopt(Resolver *resolver, File *file, Host host)
{
    /* Files that include one another in a ring must not host one another. */
    for (const Host *outer = &host; outer && outer->file;
         outer = map_get(&resolver->memo, resolver_key(NOTE_HOST, 0, outer->file)))
        if (outer->file == file)
            return;
    map_put(&resolver->memo, resolver_key(NOTE_HOST, 0, file),
            arena_copy(&resolver->scratch, &host, sizeof host));
}

/* A header with a guard is meant for the top of a file, wherever one includer may put it. */
static bool is_guarded(const Unit *unit)
{
    const Directive *lines = unit->directives.items;
    return unit->directives.len >= 2 && lines[0].negated && lines[1].type == DIRECTIVE_DEFINE &&
           str_equal(lines[0].subject, lines[1].subject) &&
           directives_arm_at(&unit->directives, unit->root->extent.end[-1].text);
}

/* Then it has a part that is meant for a namespace, whatever lists it holds besides. */
static bool defines_types(const Unit *unit)
{
    vec_each (Decl *, decl, &unit->named)
        if (kind_is_record((*decl)->kind) && (*decl)->body)
            return true;
    return false;
}

static Host first_host(Resolver *resolver, File *file, bool is_for_namespace)
{
    Host first = {0};
    size_t tried = 0;
    const Inclusions *inclusions = includes_of(resolver, file->source.file);
    /* What a header includes, many files see. */
    for (int in_unit = 0; in_unit < 2; in_unit++)
        vec_each (Inclusion, inclusion, inclusions) {
            bool may_host = inclusion->nested || is_for_namespace;
            if (!may_host ||
                path_is_translation_unit(snapshot_file(resolver->snapshot, inclusion->file).path) !=
                    in_unit ||
                ++tried > MOST_HOSTS_TRIED)
                continue;
            Host host = includes_host_at(resolver, *inclusion);
            if (host.file && (!is_for_namespace || host.spot.scope->kind == KIND_NAMESPACE ||
                              !inclusion->nested))
                return host;
            first = first.file ? first : host;
        }
    return first;
}

static Host find_host(Resolver *resolver, File *file)
{
    bool is_header = str_ends_with(file->source.path, STR(".h"));
    if (file->source.file == FILE_NONE || !file_unit(file) || (is_header && is_guarded(file->unit)))
        return (Host){0};
    const Inclusions *inclusions = includes_of(resolver, file->source.file);
    if (inclusions->len == 0)
        return (Host){0};
    bool has_types = defines_types(file->unit);
    vec_each (Inclusion, inclusion, inclusions)
        if (is_header && has_types && !inclusion->nested)
            return (Host){0};
    Host host = first_host(resolver, file, has_types);
    return host.file || is_header ? host : includes_host_at(resolver, inclusions->items[0]);
}

const Host *includes_host(Resolver *resolver, File *file)
{
    uint64_t key = resolver_key(NOTE_HOST, 0, file);
    if (!map_get(&resolver->memo, key)) {
        includes_adopt(resolver, file, (Host){0});
        Host host = find_host(resolver, file);
        if (host.file && resolver_enter(resolver)) {
            includes_host(resolver, host.file);
            includes_adopt(resolver, file, host);
            resolver_leave(resolver);
        }
    }
    const Host *host = map_get(&resolver->memo, key);
    return host->file ? host : NULL;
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
        int score =
            (nearness_architecture_fit(resolver, from) >= 0) * 2 +
            (path_is_translation_unit(from) && (str_after_last(from, '.').ptr[0] | 0x20) != 's');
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
    if (id == FILE_NONE || path_is_translation_unit(file->source.path))
        return NULL;
    uint64_t key = resolver_key(NOTE_USER, id, NULL);
    FileId *user = map_get(&resolver->known, key);
    if (!user) {
        user = arena_new(&resolver->lasting, FileId, 1);
        *user = FILE_NONE;
        for (int i = 0; i < MOST_STEPS && (id = likeliest_includer(resolver, id)) != FILE_NONE;
             i++) {
            *user = id;
            if (path_is_translation_unit(snapshot_file(resolver->snapshot, id).path))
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
