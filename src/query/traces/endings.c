#include "query/traces/endings.h"

#include "base/path.h"
#include "query/core/run.h"

#include <ctype.h>

/* Below these, a path is that of the package's own tree. */
static const char install_folders[] = "site-packages dist-packages node_modules";

/* Any project may have these, so to share one says little. */
static const char common_folders[] = "src source lib include internal pkg main java test tests";

typedef struct {
    size_t parts;        /* that the two paths share */
    bool is_whole;       /* one of the paths is used up */
    bool is_telling;     /* a shared folder is not a common one */
    bool covers_package; /* it reaches back to an install folder, or to a version */
} SharedEnding;

/* `store@v1.2.3` of Go and `kettle-1.4.0` of Cargo are `store` and `kettle`. */
static Str without_version(Str part)
{
    for (size_t at = 1; at + 1 < part.len; at++) {
        Str rest = str_from(part, at + 1);
        if ((part.ptr[at] == '@' || (part.ptr[at] == '-' && isdigit((unsigned char)rest.ptr[0]))) &&
            str_contains(rest, STR(".")))
            return str_slice(part, 0, at);
    }
    return part;
}

static SharedEnding compare_endings(Str path, Str written)
{
    SharedEnding shared = {0};
    for (; path.len && written.len; shared.parts++) {
        Str part = path_base(written);
        if (shared.parts > 0 && !str_equal(path_base(path), part)) {
            shared.covers_package |= without_version(part).len < part.len;
            if (!str_equal(path_base(path), without_version(part)))
                break;
        }
        shared.is_telling |= shared.parts > 0 && !str_list_has(common_folders, part);
        path = str_before_last(path, '/');
        written = str_before_last(written, '/');
    }
    shared.is_whole = path.len == 0 || written.len == 0;
    shared.covers_package |= str_list_has(install_folders, path_base(written));
    return shared;
}

static bool is_installed(Str written)
{
    while (written.len)
        if (str_list_has(install_folders, str_take(&written, '/')))
            return true;
    return false;
}

/* Higher is better, and 0 is no match. A path from the root needs no guessing. */
static size_t score_of(SharedEnding shared, Str path, Str written)
{
    /* `site-packages/requests/utils.py` is not the tree's `utils.py`. */
    if (shared.parts < 2 && !shared.covers_package && (!shared.is_whole || is_installed(written)))
        return 0;
    return shared.parts * 3 + shared.is_whole + str_equal(path, written);
}

/* With slashes, and without a drive or the `../` that leads out of a build folder. */
static Str tidy(Arena *arena, Str written)
{
    Str copy = arena_str(arena, written);
    for (char *byte = (char *)copy.ptr; byte < copy.ptr + copy.len; byte++)
        if (*byte == '\\')
            *byte = '/';
    if (str_starts_with(str_from(copy, 1), STR(":/")))
        copy = str_from(copy, 2);
    copy = path_normalise(arena, copy);
    while (str_starts_with(copy, STR("../")))
        copy = str_from(copy, strlen("../"));
    return copy;
}

bool endings_find_files(const Snapshot *snapshot, Arena *arena, Str written, Strs *paths)
{
    written = tidy(arena, written);
    FileIds files = {0};
    Strs best = {0};
    size_t best_score = 1;
    bool is_sure = true;
    snapshot_files_named(snapshot, path_base(written), &files);
    vec_each (FileId, file, &files) {
        Str path = snapshot_file(snapshot, *file).path;
        SharedEnding shared = compare_endings(path, written);
        size_t score = score_of(shared, path, written);
        if (score > best_score) {
            best_score = score;
            best.len = 0;
            is_sure = shared.is_whole || shared.is_telling;
        }
        if (score == best_score)
            vec_push(&best, path);
    }
    run_sort_paths(&best);
    vec_each (Str, path, &best)
        vec_push(paths, *path);
    vec_free(&best);
    vec_free(&files);
    return is_sure;
}
