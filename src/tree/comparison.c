#include "tree/comparison.h"

#include "base/map.h"
#include "base/path.h"
#include "tree/file.h"
#include "tree/git.h"

#include <fcntl.h>
#include <limits.h>
#include <unistd.h>

/* A submodule counts by its commit alone, since looking inside would obey its configuration. */
#define RAW_DIFF                                                                  \
    "--raw", "-z", "--no-abbrev", "--relative", "--no-ext-diff", "--no-textconv", \
        "--ignore-submodules=dirty"

enum { MOVES_TRIED_MAX = 1000 /* pairs of a missing and an untracked file */ };

static bool find_end(Repository *repository, Str name, ObjectId *commit, const Cancel *cancel,
                     Error *error)
{
    return repository_find_commit(repository, name.len ? name : STR("HEAD"), commit, cancel, error);
}

static bool find_fork(Repository *repository, Comparison *comparison, const Cancel *cancel,
                      Error *error)
{
    ObjectId *commits = comparison->commits;
    const char *arguments[] = {"merge-base", commits[SIDE_BEFORE].digits,
                               commits[SIDE_AFTER].digits, NULL};
    Buffer output = {0};
    bool found = git_run(repository_root(repository), arguments, &output, cancel, NULL);
    commits[SIDE_BEFORE] = object_id_of(str_trim(buffer_str(&output)));
    vec_free(&output);
    return found || error_set(error, "the two revisions have no common ancestor") ||
           repository_explain(repository, error);
}

/* Before the first commit, HEAD names a branch that does not exist. */
static bool is_unborn(Repository *repository, const Cancel *cancel)
{
    Buffer output = {0};
    bool has_branch =
        git_run(repository_root(repository),
                (const char *[]){"symbolic-ref", "--quiet", "HEAD", NULL}, &output, cancel, NULL);
    vec_free(&output);
    return has_branch;
}

bool comparison_parse(Repository *repository, Str revisions, Comparison *comparison,
                      const Cancel *cancel, Error *error)
{
    *comparison = (Comparison){0};
    ObjectId *before = &comparison->commits[SIDE_BEFORE];
    ObjectId *after = &comparison->commits[SIDE_AFTER];
    if (str_ends_with(revisions, STR("^!")))
        return find_end(repository, str_slice(revisions, 0, revisions.len - 2), after, cancel,
                        error) &&
               repository_find_parent(repository, after, before, cancel, error);
    size_t dots = 0;
    while (dots < revisions.len && !str_starts_with(str_from(revisions, dots), STR("..")))
        dots++;
    if (dots == revisions.len)
        return find_end(repository, revisions, before, cancel, error) ||
               (revisions.len == 0 && is_unborn(repository, cancel));
    bool is_since_fork = str_starts_with(str_from(revisions, dots), STR("..."));
    return find_end(repository, str_slice(revisions, 0, dots), before, cancel, error) &&
           find_end(repository, str_from(revisions, dots + 2 + is_since_fork), after, cancel,
                    error) &&
           (!is_since_fork || find_fork(repository, comparison, cancel, error));
}

static FileSide side_of(Str mode, Str blob, Str path)
{
    if (str_equal(mode, STR("000000")))
        return (FileSide){0};
    bool is_stored = false;
    for (size_t i = 0; i < blob.len; i++)
        is_stored |= blob.ptr[i] != '0';
    return (FileSide){path, is_stored ? blob : (Str){0},
                      str_equal(mode, STR("120000"))   ? CONTENT_LINK
                      : str_equal(mode, STR("160000")) ? CONTENT_SUBMODULE
                                                       : CONTENT_FILE};
}

/* `:100644 100644 HASH HASH M`, NUL, the path and NUL. After `R90` come two paths. */
static void read_raw_diff(Str rest, FilePairs *pairs)
{
    while (rest.len > 0) {
        Str head = str_from(str_take(&rest, '\0'), 1);
        Str modes[SIDE_COUNT];
        Str blobs[SIDE_COUNT];
        for (DiffSide side = 0; side < SIDE_COUNT; side++)
            modes[side] = str_take(&head, ' ');
        for (DiffSide side = 0; side < SIDE_COUNT; side++)
            blobs[side] = str_take(&head, ' ');
        Str path = str_take(&rest, '\0');
        bool is_renamed = str_starts_with(head, STR("R"));
        FilePair pair = {.sides[SIDE_BEFORE] =
                             side_of(modes[SIDE_BEFORE], blobs[SIDE_BEFORE], path)};
        pair.sides[SIDE_AFTER] = side_of(modes[SIDE_AFTER], blobs[SIDE_AFTER],
                                         is_renamed ? str_take(&rest, '\0') : path);
        pair.is_certain = is_renamed || pair.sides[SIDE_AFTER].blob.len ||
                          !str_equal(modes[SIDE_BEFORE], modes[SIDE_AFTER]);
        vec_push(pairs, pair);
    }
}

static bool ask_git(Repository *repository, const char *const *arguments, Arena *arena, Str *answer,
                    const Cancel *cancel, Error *error)
{
    Buffer output = {0};
    bool done = git_run_unfiltered(repository_root(repository), arguments, &output, cancel, error);
    *answer = arena_str(arena, buffer_str(&output));
    vec_free(&output);
    return done || repository_explain(repository, error);
}

/* The side of a file in the work tree; zeroed for anything but a file or a link. */
static FileSide side_on_disk(Repository *repository, Arena *arena, Str path)
{
    struct stat status;
    if (lstat(path_join(arena, repository_root(repository), path).ptr, &status) != 0 ||
        !(S_ISREG(status.st_mode) || S_ISLNK(status.st_mode)))
        return (FileSide){0};
    return (FileSide){path, .content = S_ISLNK(status.st_mode) ? CONTENT_LINK : CONTENT_FILE};
}

/* Git calls a file deleted when its index lacks it, though it may be there untracked. */
static void add_untracked(Repository *repository, Str listed, Arena *arena, FilePairs *pairs)
{
    Map known = {0};
    vec_each (FilePair, pair, pairs) {
        FileSide *after = &pair->sides[SIDE_AFTER];
        if (after->path.len == 0) {
            *after = side_on_disk(repository, arena, pair->sides[SIDE_BEFORE].path);
            pair->is_certain = after->path.len == 0;
        } else if (after->content != CONTENT_SUBMODULE) {
            after->blob = (Str){0};
        }
        map_put(&known, str_hash(after->path, 0), pairs);
    }
    while (listed.len > 0) {
        FileSide side = side_on_disk(repository, arena, str_take(&listed, '\0'));
        if (side.path.len && !map_get(&known, str_hash(side.path, 0)))
            vec_push(pairs, (FilePair){.sides[SIDE_AFTER] = side, .is_certain = true});
        map_put(&known, str_hash(side.path, 0), pairs);
    }
    map_free(&known);
}

/* The share of the longer text that is in lines which both have. */
static size_t percent_alike(Str before, Str after)
{
    size_t longer = before.len > after.len ? before.len : after.len;
    Map lines = {0};
    while (before.len > 0)
        map_put(&lines, str_hash(str_take(&before, '\n'), 0), &lines);
    size_t shared = 0;
    while (after.len > 0) {
        Str line = str_take(&after, '\n');
        shared += map_get(&lines, str_hash(line, 0)) ? line.len + 1 : 0;
    }
    map_free(&lines);
    return longer ? shared * 100 / longer : 0;
}

static bool has_only(const FilePair *pair, DiffSide side)
{
    return pair->sides[side].path.len && pair->sides[!side].path.len == 0;
}

/* The new file that is most like the one that has gone, if it is half alike, as git asks; or NULL.
 */
static FilePair *find_moved(Repository *repository, const FileSide *gone, const FilePairs *pairs,
                            const Cancel *cancel)
{
    Buffer before = {0};
    Buffer after = {0};
    comparison_read(repository, gone, &before, cancel, NULL);
    FilePair *best = NULL;
    size_t best_percent = 49;
    vec_each (FilePair, pair, pairs) {
        if (!has_only(pair, SIDE_AFTER) ||
            !comparison_read(repository, &pair->sides[SIDE_AFTER], &after, cancel, NULL))
            continue;
        size_t percent = percent_alike(buffer_str(&before), buffer_str(&after));
        best = percent > best_percent ? pair : best;
        best_percent = percent > best_percent ? percent : best_percent;
    }
    vec_free(&before);
    vec_free(&after);
    return best;
}

/* After a plain `mv`, git sees one file deleted and another untracked. */
static void follow_moves(Repository *repository, FilePairs *pairs, const Cancel *cancel)
{
    size_t counts[SIDE_COUNT] = {0};
    vec_each (const FilePair, pair, pairs)
        for (DiffSide side = 0; side < SIDE_COUNT; side++)
            counts[side] += has_only(pair, side);
    if (counts[SIDE_AFTER] == 0 || counts[SIDE_BEFORE] * counts[SIDE_AFTER] > MOVES_TRIED_MAX)
        return;
    vec_each (FilePair, pair, pairs) {
        FilePair *moved = has_only(pair, SIDE_BEFORE)
                              ? find_moved(repository, &pair->sides[SIDE_BEFORE], pairs, cancel)
                              : NULL;
        if (moved) {
            moved->sides[SIDE_BEFORE] = pair->sides[SIDE_BEFORE];
            *pair = (FilePair){0};
        }
    }
    size_t kept = 0;
    vec_each (const FilePair, pair, pairs)
        if (pair->sides[SIDE_BEFORE].path.len || pair->sides[SIDE_AFTER].path.len)
            pairs->items[kept++] = *pair;
    pairs->len = kept;
}

static bool list_work_tree(Repository *repository, const char *commit, Arena *arena,
                           FilePairs *pairs, const Cancel *cancel, Error *error)
{
    const char *differing[] = {"diff-index", RAW_DIFF, "-M", commit, "--", NULL};
    const char *untracked[] = {
        "ls-files", "-z", "--others", "--exclude-standard", commit[0] ? NULL : "--cached", NULL};
    Str raw = {0};
    Str listed;
    if ((commit[0] && !ask_git(repository, differing, arena, &raw, cancel, error)) ||
        !ask_git(repository, untracked, arena, &listed, cancel, error))
        return false;
    read_raw_diff(raw, pairs);
    add_untracked(repository, listed, arena, pairs);
    follow_moves(repository, pairs, cancel);
    return true;
}

bool comparison_list(Repository *repository, const Comparison *comparison, Arena *arena,
                     FilePairs *pairs, const Cancel *cancel, Error *error)
{
    const char *before = comparison->commits[SIDE_BEFORE].digits;
    const char *after = comparison->commits[SIDE_AFTER].digits;
    if (!after[0])
        return list_work_tree(repository, before, arena, pairs, cancel, error);
    const char *arguments[] = {
        "diff-tree", RAW_DIFF, "-r", "-M", "--no-commit-id", before[0] ? before : "--root",
        after,       "--",     NULL};
    Buffer output = {0};
    bool done = git_run(repository_root(repository), arguments, &output, cancel, error);
    if (done)
        read_raw_diff(arena_str(arena, buffer_str(&output)), pairs);
    vec_free(&output);
    return done || repository_explain(repository, error);
}

bool comparison_read(Repository *repository, const FileSide *side, Buffer *text,
                     const Cancel *cancel, Error *error)
{
    text->len = 0;
    if (side->path.len == 0 || side->content == CONTENT_SUBMODULE) {
        buffer_add(text, side->blob);
        return true;
    }
    if (side->blob.len)
        return repository_read_blob(repository, side->blob, text, cancel, error);
    Arena arena = {0};
    const char *path = path_join(&arena, repository_root(repository), side->path).ptr;
    char target[PATH_MAX];
    ssize_t length = side->content == CONTENT_LINK ? readlink(path, target, sizeof target) : -1;
    if (length >= 0)
        buffer_add(text, (Str){target, (size_t)length});
    bool done = length >= 0 || file_read_whole(AT_FDCWD, path, text, error);
    arena_free(&arena);
    return done;
}

/* `ls-files -v` puts another letter than `H` before a file that git has been told not to look at.
 */
bool comparison_list_suspects(Repository *repository, const ObjectId *commit, Arena *arena,
                              Strs *paths, const Cancel *cancel, Error *error)
{
    const char *differing[] = {"diff-index", RAW_DIFF, "--no-renames", commit->digits, "--", NULL};
    Str raw;
    Str tagged;
    if (!ask_git(repository, differing, arena, &raw, cancel, error) ||
        !ask_git(repository, (const char *[]){"ls-files", "-z", "-v", NULL}, arena, &tagged, cancel,
                 error))
        return false;
    while (str_take(&raw, '\0').len > 0)
        vec_push(paths, str_take(&raw, '\0'));
    for (Str line; (line = str_take(&tagged, '\0')).len > 0;)
        if (line.ptr[0] != 'H')
            vec_push(paths, str_from(line, 2));
    return true;
}
