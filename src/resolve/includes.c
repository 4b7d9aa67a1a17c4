#include "resolve/includes.h"

#include "base/path.h"
#include "resolve/build.h"
#include "resolve/nearness.h"

typedef struct {
    size_t len;
    FileId ids[];
} IdList;

static const IdList *keep_ids(Resolver *resolver, uint64_t key, FileIds *ids)
{
    IdList *list = arena_alloc(&resolver->lasting, sizeof *list + ids->len * sizeof(FileId));
    for (; list->len < ids->len; list->len++)
        list->ids[list->len] = ids->items[list->len];
    vec_free(ids);
    map_put(&resolver->known, key, list);
    return list;
}

static Str path_of(const Resolver *resolver, FileId id)
{
    return snapshot_file(resolver->snapshot, id).path;
}

/* A build makes `asm/x.h` stand for `asm-generic/x.h` where an architecture has none of its own. */
static bool is_stand_in(Str path, Str written)
{
    Str folder = path_parent(written);
    Str actual = path_base(path_parent(path));
    return folder.len && actual.len > folder.len && str_starts_with(actual, folder) &&
           actual.ptr[folder.len] == '-';
}

static const IdList *candidates_for(Resolver *resolver, Str written)
{
    uint64_t key = resolver_key(NOTE_SUFFIX, str_hash(written, 0), NULL);
    const IdList *list = map_get(&resolver->known, key);
    if (list)
        return list;
    FileIds ids = {0};
    snapshot_files_named(resolver->snapshot, path_base(written), &ids);
    size_t kept = 0;
    vec_each (FileId, id, &ids)
        if (path_ends_in(path_of(resolver, *id), written) ||
            is_stand_in(path_of(resolver, *id), written))
            ids.items[kept++] = *id;
    ids.len = kept;
    return keep_ids(resolver, key, &ids);
}

/* Of ISO C and C++, of POSIX, or of the common C libraries. */
static bool is_system_header(Str written)
{
    static const char stems[] =
        "aio alloca assert byteswap complex cpio ctype dirent dlfcn elf endian err errno error "
        "execinfo fcntl features fenv float fnmatch ftw getopt glob grp iconv inttypes io langinfo "
        "libgen libintl limits link locale malloc math memory mqueue netdb paths poll process "
        "pthread pwd regex resolv sched search semaphore setjmp signal spawn stdalign stdarg "
        "stdatomic stdbool stddef stdint stdio stdlib string strings syscall syslog tar termios "
        "threads time ucontext unistd util utime wchar wctype windows";
    return !str_contains(written, STR(".")) || str_list_has(stems, str_before_last(written, '.'));
}

/* `<string.h>` is the system's, unless the tree has one close by or in a folder made for it. */
static bool is_plausible(Str from, Str path, Str written, bool angled)
{
    if (!angled || path_parent(written).len)
        return true;
    Str folder = path_parent(path);
    bool is_search_folder = str_equal(path_base(folder), STR("include"));
    if (path_is_absolute(path) || path_is_within(folder, from))
        return true;
    int shared = nearness_shared(from, path);
    return shared >= 2 ||
           (shared + 1 >= nearness_depth(path) && (is_search_folder || !is_system_header(written)));
}

/* What precedes the written path would be the -I flag. The likeliest lies in a folder above the
 * including file, or not far down from one. */
static int score_candidate(Resolver *resolver, Str from, Str path, Str written)
{
    enum { MOST_STEPS = 16, MOST_STEPS_TO_ARCHITECTURE = 4 };
    bool is_exact = path_ends_in(path, written);
    Str folder = str_slice(
        path, 0, is_exact ? path.len - written.len : path_parent(path_parent(path)).len + 1);
    int fit = nearness_architecture_fit(resolver, path);
    int shared = nearness_shared(from, folder);
    int steps_down = nearness_depth(folder) - shared;
    /* A stand-in, and what is far off, yield to a file of the viewer's architecture. */
    int closeness = is_exact && steps_down <= 1 + (shared > 0) ? shared + 1 : 0;
    if (fit > 0 && steps_down <= MOST_STEPS_TO_ARCHITECTURE)
        closeness = shared + 2;
    int score = nearness_preference(resolver, path) * 2 + (fit >= 0);
    score = score * 2 * MOST_STEPS + closeness;
    score = score * MOST_STEPS + (is_exact ? shared : 0);
    return (score * MOST_STEPS + MOST_STEPS - 1 - steps_down) * 2 + is_exact;
}

/* Is `path` a private header, which only happens to end as the written path does? Not if a build
 * is likely to search the folder before that: it is `from`'s own, or it holds `from` as a header.
 */
static bool seems_private(Str from, Str path, Str written)
{
    for (Str rest = path; rest.len;)
        if (str_equal(str_take(&rest, '/'), STR("include")))
            return false;
    Str folder = path_parent(str_slice(path, 0, path.len - written.len));
    return path_ends_in(path, written) && path_parent(written).len &&
           !str_equal(folder, path_parent(from)) &&
           (language_is_unit(from) || !str_equal(path_parent(path), path_parent(from)));
}

/* Angle brackets mean a folder named `include` above the includer sooner than a private header. Of
 * two search folders, one inside the other, a build names the outer first: its headers wrap those
 * of the inner. An architecture's search folder counts as part of the shared one. */
static FileId or_public(Resolver *resolver, const IdList *list, FileId best, Str from, Str written)
{
    Str inner = path_of(resolver, best);
    Str shared = nearness_without_architecture(resolver, inner);
    bool is_private = !nearness_preference(resolver, inner) && seems_private(from, inner, written);
    size_t nearest = 0;
    for (size_t i = 0; i < list->len; i++) {
        Str path = path_of(resolver, list->ids[i]);
        if (path.len <= written.len || !path_ends_in(path, written) || str_equal(path, from))
            continue;
        Str folder = str_slice(path, 0, path.len - written.len);
        if (!str_ends_with(folder, STR("include/")))
            continue;
        if ((path.len < inner.len && str_starts_with(inner, folder)) ||
            (path.len < shared.len && str_starts_with(shared, folder)))
            return list->ids[i];
        if (is_private && folder.len > nearest &&
            path_is_within(path_parent(path_parent(folder)), from)) {
            best = list->ids[i];
            nearest = folder.len;
        }
    }
    return best;
}

FileId includes_find(Resolver *resolver, Str from, Str written, bool angled)
{
    if (written.len == 0)
        return FILE_NONE;
    if (!angled || written.ptr[0] == '.') {
        Str beside = path_join(&resolver->scratch, path_parent(from), written);
        FileId id = snapshot_find_file(resolver->snapshot, beside);
        if (id != FILE_NONE && !str_equal(beside, from))
            return id;
    }
    while (str_starts_with(written, STR("../")) || str_starts_with(written, STR("./")))
        str_take(&written, '/');
    const IdList *list = candidates_for(resolver, written);
    FileId built = build_choose_include(resolver, from, written, list->ids, list->len);
    if (built != FILE_NONE)
        return built;
    FileId best = FILE_NONE;
    int best_score = -1;
    for (size_t i = 0; i < list->len; i++) {
        Str path = path_of(resolver, list->ids[i]);
        if (str_equal(path, from) || !is_plausible(from, path, written, angled))
            continue;
        int score = list->len > 1 ? score_candidate(resolver, from, path, written) : 0;
        if (score > best_score ||
            (score == best_score && str_compare(path, path_of(resolver, best)) < 0)) {
            best = list->ids[i];
            best_score = score;
        }
    }
    return angled && list->len > 1 && best != FILE_NONE
               ? or_public(resolver, list, best, from, written)
               : best;
}

FileId includes_target(Resolver *resolver, const File *file, const Directive *include)
{
    return includes_find(resolver, file->source.path, include->subject,
                         include->subject.len && include->subject.ptr[-1] == '<');
}
