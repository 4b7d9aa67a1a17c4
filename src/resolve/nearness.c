#include "resolve/nearness.h"

#include "base/path.h"
#include "match/glob.h"
#include "resolve/build.h"

#include <dirent.h>
#include <strings.h>

enum { MOST_FOLDERS = 15 };

int nearness_shared(Str one, Str other)
{
    int shared = 0;
    for (size_t i = 0; i < one.len && i < other.len && one.ptr[i] == other.ptr[i]; i++)
        shared += one.ptr[i] == '/';
    return shared < MOST_FOLDERS ? shared : MOST_FOLDERS;
}

static bool is_listed(const Strs *names, Str name)
{
    vec_each (Str, each, names)
        if (each->len == name.len && strncasecmp(each->ptr, name.ptr, name.len) == 0)
            return true;
    return false;
}

/* Does `folder` hold little but architectures? Then one that the settings lack is one too. */
static bool holds_architectures(Resolver *resolver, Str folder)
{
    enum { LEAST_FOR_UNKNOWN_NAMES = 7 };
    uint64_t key = resolver_key(NOTE_FOLDER, str_hash(folder, 0), NULL);
    bool *holds = map_get(&resolver->known, key);
    if (holds)
        return *holds;
    holds = arena_new(&resolver->lasting, bool, 1);
    map_put(&resolver->known, key, holds);
    DIR *entries =
        opendir(path_join(&resolver->scratch, snapshot_root(resolver->snapshot), folder).ptr);
    if (!entries)
        return false;
    int known = 0;
    int unknown = 0;
    for (const struct dirent *entry; (entry = readdir(entries));) {
        bool is_known = is_listed(&resolver->settings->architectures, str_of(entry->d_name));
        known += is_known;
        unknown += !is_known && entry->d_name[0] != '.';
    }
    closedir(entries);
    *holds = known >= LEAST_FOR_UNKNOWN_NAMES && known > unknown;
    return *holds;
}

static Str find_architecture(Resolver *resolver, Str folder)
{
    for (Str rest = folder; rest.len;) {
        Str parent = str_slice(folder, 0, folder.len - rest.len);
        Str name = str_take(&rest, '/');
        if (is_listed(&resolver->settings->architectures, name) ||
            (parent.len && nearness_depth(parent) == 1 && holds_architectures(resolver, parent)))
            return name;
    }
    return (Str){0};
}

Str nearness_architecture(Resolver *resolver, Str path)
{
    Str folder = path_parent(path);
    uint64_t key = resolver_key(NOTE_ARCHITECTURE, str_hash(folder, 0), NULL);
    Str *name = map_get(&resolver->known, key);
    if (!name) {
        name = arena_new(&resolver->lasting, Str, 1);
        *name = arena_str(&resolver->lasting, find_architecture(resolver, folder));
        map_put(&resolver->known, key, name);
    }
    return *name;
}

Str nearness_without_architecture(Resolver *resolver, Str path)
{
    Str name = nearness_architecture(resolver, path);
    for (Str rest = path; name.len && rest.len;) {
        Str above = path_parent(path_parent(str_slice(path, 0, path.len - rest.len)));
        if (str_equal(str_take(&rest, '/'), name))
            return path_join(&resolver->scratch, above, rest);
    }
    return path;
}

int nearness_architecture_fit(Resolver *resolver, Str path)
{
    Str name = nearness_architecture(resolver, path);
    if (name.len == 0)
        return 0;
    Str wanted = resolver->viewer ? nearness_architecture(resolver, resolver->viewer->source.path)
                                  : (Str){0};
    if (wanted.len == 0)
        wanted = build_architecture(resolver);
    const Strs *own = &resolver->settings->architecture;
    bool fits =
        wanted.len && !is_listed(own, wanted) ? str_equal(name, wanted) : is_listed(own, name);
    return fits ? 1 : -1;
}

int nearness_preference(const Resolver *resolver, Str path)
{
    const Strs *globs = &resolver->settings->prefer;
    for (size_t i = 0; i < globs->len; i++)
        if (glob_matches(globs->items[i], path))
            return i < NEARNESS_MOST_PREFERRED ? NEARNESS_MOST_PREFERRED - (int)i : 1;
    return 0;
}

int nearness_score(Resolver *resolver, Str from, Str path)
{
    int fit = nearness_architecture_fit(resolver, path);
    int score = nearness_preference(resolver, path);
    score = score * 2 + (fit >= 0);
    score = score * (MOST_FOLDERS + 1) + nearness_shared(from, path);
    /* An architecture's folder stands in for the top of the tree, so it costs no depth. */
    int depth = nearness_depth(path) - (fit > 0 ? 2 : 0);
    score = score * (MOST_FOLDERS + 1) + MOST_FOLDERS - (depth > 0 ? depth : 0);
    return score * 2 + (fit > 0);
}

uint64_t nearness_evidence(Resolver *resolver, Str from, Str path, Str rival)
{
    if (nearness_preference(resolver, path) > nearness_preference(resolver, rival))
        return BECAUSE(PREFERRED);
    if (nearness_shared(from, path) > nearness_shared(from, rival))
        return BECAUSE(NEARER);
    int fit = nearness_architecture_fit(resolver, path);
    return fit > 0 && nearness_architecture_fit(resolver, rival) < fit ? BECAUSE(ARCHITECTURE) : 0;
}
