#include "resolve/includes/includes.h"

#include "base/path.h"
#include "resolve/includes/architectures.h"
#include "resolve/includes/compile_commands.h"
#include "resolve/includes/nearness.h"

static Str path_of(const Viewpoint *view, FileId id)
{
    return snapshot_file(view->snapshot, id).path;
}

/* A build makes `asm/x.h` stand for `asm-generic/x.h` where an architecture has none of its own. */
static bool is_stand_in(Str path, Str written)
{
    Str folder = path_parent(written);
    Str actual = path_base(path_parent(path));
    return folder.len && actual.len > folder.len && str_starts_with(actual, folder) &&
           actual.ptr[folder.len] == '-';
}

/* The files whose paths end as `written` does, or that stand in for such a one. */
static const FileIds *candidates_for(Viewpoint *view, Str written)
{
    MEMO(FileIds, endings, MEMO_LASTING);
    FileIds *list = memo_find(view, endings, str_hash(written, 0));
    if (list)
        return list;
    FileIds named = {0};
    snapshot_files_named(view->snapshot, path_base(written), &named);
    list = memo_begin(view, endings, str_hash(written, 0));
    list->items = arena_new(&view->resolver->lasting, FileId, named.len);
    vec_each (FileId, id, &named)
        if (path_ends_in(path_of(view, *id), written) || is_stand_in(path_of(view, *id), written))
            list->items[list->len++] = *id;
    vec_free(&named);
    return list;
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
static long score_candidate(Viewpoint *view, Str viewer, Str from, Str path, Str written)
{
    enum { DEPTH_RANGE = 1 << 10, STEPS_TO_ARCHITECTURE = 4 };
    bool is_exact = path_ends_in(path, written);
    Str folder = str_slice(
        path, 0, is_exact ? path.len - written.len : path_parent(path_parent(path)).len + 1);
    int fit = architectures_fit_for(view, viewer, path);
    int shared = nearness_shared(from, folder);
    int steps_down = nearness_depth(folder) - shared;
    /* A stand-in, and what is far off, yield to a file of the viewer's architecture. */
    int closeness = is_exact && steps_down <= 1 + (shared > 0) ? shared + 1 : 0;
    if (fit > 0 && steps_down <= STEPS_TO_ARCHITECTURE)
        closeness = shared + 2;
    long score = (long)nearness_preference(view->settings, path) * 2 + (fit >= 0);
    score = score * 2 * DEPTH_RANGE + closeness;
    score = score * DEPTH_RANGE + (is_exact ? shared : 0);
    return (score * DEPTH_RANGE + DEPTH_RANGE - 1 - steps_down) * 2 + is_exact;
}

/* `#include <net/nfc.h>` fits drivers/net/nfc.h only by chance, since no build searches drivers/.
 * It is no chance in a folder named `include`, in the includer's own folder, or between two headers
 * that lie side by side. */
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

/* Corrects `best` for an include in angle brackets. `<net/nfc.h>` means include/net/nfc.h sooner
 * than a private drivers/net/nfc.h. `<linux/fs.h>` means include/linux/fs.h sooner than
 * include/uapi/linux/fs.h, since the headers of the outer folder wrap those of the inner. */
static FileId or_public(Viewpoint *view, const FileIds *list, FileId best, Str from, Str written)
{
    Str inner = path_of(view, best);
    Str shared = architectures_strip(view, inner);
    bool is_private =
        !nearness_preference(view->settings, inner) && seems_private(from, inner, written);
    size_t nearest = 0;
    for (size_t i = 0; i < list->len; i++) {
        Str path = path_of(view, list->items[i]);
        if (path.len <= written.len || !path_ends_in(path, written) || str_equal(path, from))
            continue;
        Str folder = str_slice(path, 0, path.len - written.len);
        if (!str_ends_with(folder, STR("include/")))
            continue;
        if ((path.len < inner.len && str_starts_with(inner, folder)) ||
            (path.len < shared.len && str_starts_with(shared, folder)))
            return list->items[i];
        if (is_private && folder.len > nearest &&
            path_is_within(path_parent(path_parent(folder)), from)) {
            best = list->items[i];
            nearest = folder.len;
        }
    }
    return best;
}

static Str without_dots(Str written)
{
    while (str_starts_with(written, STR("../")) || str_starts_with(written, STR("./")))
        str_take(&written, '/');
    return written;
}

bool includes_vary(Viewpoint *view, Str from, const Include *include)
{
    return commands_cover(view, viewpoint_path(view)) && include->path.len > 0 &&
           commands_include_varies(view, from, include,
                                   candidates_for(view, without_dots(include->path)));
}

static IncludeChoice likeliest_of(Viewpoint *view, Str viewer, Str from, const FileIds *list,
                                  Str written, bool angled)
{
    FileId best = FILE_NONE;
    long best_score = -1;
    bool is_tied = false;
    for (size_t i = 0; i < list->len; i++) {
        Str path = path_of(view, list->items[i]);
        if (str_equal(path, from) || !is_plausible(from, path, written, angled))
            continue;
        long score = list->len > 1 ? score_candidate(view, viewer, from, path, written) : 0;
        is_tied = score == best_score || (is_tied && score < best_score);
        if (score > best_score ||
            (score == best_score && str_compare(path, path_of(view, best)) < 0)) {
            best = list->items[i];
            best_score = score;
        }
    }
    FileId chosen = angled && list->len > 1 && best != FILE_NONE
                        ? or_public(view, list, best, from, written)
                        : best;
    return (IncludeChoice){chosen,
                           is_tied && chosen == best && path_ends_in(path_of(view, best), written)};
}

IncludeChoice includes_choose(Viewpoint *view, Str viewer, Str from, const Include *include)
{
    Str written = include->path;
    bool angled = include->flags & INCLUDE_ANGLED;
    if (written.len == 0)
        return (IncludeChoice){FILE_NONE, false};
    if (!angled || written.ptr[0] == '.') {
        Str beside = path_join(view->scratch, path_parent(from), written);
        FileId id = snapshot_find_file(view->snapshot, beside);
        if (id != FILE_NONE && !str_equal(beside, from))
            return (IncludeChoice){id, false};
    }
    written = without_dots(written);
    const FileIds *list = candidates_for(view, written);
    FileId built = commands_find_include(view, viewer, from, include, list);
    if (built != FILE_NONE)
        return (IncludeChoice){built, false};
    if (list->len < 2 || str_equal(path_base(from), path_base(written)))
        return likeliest_of(view, viewer, from, list, written, angled);
    /* The files of one folder ask much the same. */
    MEMO(IncludeChoice, choices, MEMO_LASTING);
    uint64_t key = memo_key(list, NULL, angled * 2 + language_is_unit(from));
    key = str_hash(architectures_of_path(view, viewer), str_hash(path_parent(from), key));
    IncludeChoice *choice = memo_find(view, choices, key);
    if (!choice) {
        choice = memo_begin(view, choices, key);
        *choice = likeliest_of(view, viewer, from, list, written, angled);
    }
    return *choice;
}

IncludeChoice includes_choose_line(Viewpoint *view, const File *file, const Directive *include)
{
    bool is_angled = include->subject.len && include->subject.ptr[-1] == '<';
    return includes_choose(view, viewpoint_path(view), file->source.path,
                           &(Include){include->subject, .flags = is_angled ? INCLUDE_ANGLED : 0});
}

bool includes_directly(Viewpoint *view, Str viewer, FileId includer, FileId id)
{
    if (includer == FILE_NONE)
        return false;
    Str from = snapshot_file(view->snapshot, includer).path;
    Str base = path_base(snapshot_file(view->snapshot, id).path);
    Includes includes = {0};
    snapshot_includes(view->snapshot, includer, &includes);
    bool found = false;
    vec_each (Include, include, &includes)
        found = found || (str_equal(path_base(include->path), base) &&
                          includes_find(view, viewer, from, include) == id);
    vec_free(&includes);
    return found;
}
