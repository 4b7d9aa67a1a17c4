#include "tree/blame.h"

#include "base/map.h"
#include "base/path.h"
#include "syntax/text/patch.h"
#include "tree/git.h"

/* A line of the committed file. */
typedef struct {
    Str text;
    const BlameCommit *commit;
    uint32_t number; /* in that commit */
    bool repeated;   /* another has the same text */
} OldLine;

typedef VEC(OldLine) OldLines;

/* A checkout may differ from its commit in line endings and in a byte-order mark. */
static Str bare_line(Str line)
{
    line.len -= str_ends_with(line, STR("\r"));
    return str_without_prefix(line, STR(UTF8_BOM));
}

static void read_field(Arena *arena, BlameCommit *commit, Str line)
{
    Str key = str_take(&line, ' ');
    if (str_equal(key, STR("author")))
        commit->author = arena_str(arena, line);
    else if (str_equal(key, STR("summary")))
        commit->summary = arena_str(arena, line);
    else if (str_equal(key, STR("filename")))
        commit->path = patch_read_path(arena, line);
    else if (str_equal(key, STR("author-time")))
        commit->author_time = strtoll(arena_str(arena, line).ptr, NULL, 10);
}

/* Each line comes as its commit's id and its number there, that commit's fields the first time, and
 * a tab and text. */
static OldLines read_porcelain(Arena *arena, Str output, Str root, Str top)
{
    OldLines lines = {0};
    Map commits = {0};
    uint32_t number = 0;
    for (BlameCommit *commit = NULL; output.len > 0;) {
        Str line = str_take(&output, '\n');
        if (!commit) {
            Str id = str_take(&line, ' ');
            number = line.len ? (uint32_t)strtoul(line.ptr, NULL, 10) : 0;
            commit = map_get(&commits, str_hash(id, 0));
            if (!commit) {
                commit = arena_new(arena, BlameCommit, 1);
                commit->id = arena_str(arena, id);
                map_put(&commits, str_hash(id, 0), commit);
            }
        } else if (str_starts_with(line, STR("\t"))) {
            vec_push(&lines,
                     (OldLine){bare_line(str_slice(line, 1, line.len)), commit, number, false});
            commit = NULL;
        } else {
            read_field(arena, commit, line);
            if (str_starts_with(line, STR("filename ")))
                commit->path = path_relative(arena, root, path_join(arena, top, commit->path));
        }
    }
    map_free(&commits);
    return lines;
}

static Map index_by_text(const OldLines *old)
{
    Map by_text = {0};
    vec_each (OldLine, line, old) {
        line->repeated = map_get(&by_text, str_hash(line->text, 0)) != NULL;
        map_put(&by_text, str_hash(line->text, 0), line);
    }
    return by_text;
}

/* Gives the unmatched lines before `now[line]` the commits of equal lines before `old[at]`. */
static void match_upward(Blame *blame, const Strs *now, size_t line, const OldLines *old, size_t at)
{
    for (; line > 0 && at > 0 && !blame->lines[line - 1]; line--, at--) {
        if (!str_equal(now->items[line - 1], old->items[at - 1].text))
            break;
        blame->lines[line - 1] = old->items[at - 1].commit;
        blame->numbers[line - 1] = old->items[at - 1].number;
    }
}

/* Walks both versions in step, and after an edit finds its place again by a line that is unique.
 * Blaming the work tree's file instead would have git run the repository's clean filter. */
static void match_lines(Blame *blame, const Strs *now, const OldLines *old)
{
    Map by_text = index_by_text(old);
    size_t at = 0;
    for (size_t line = 0; line < now->len; line++) {
        if (at >= old->len || !str_equal(now->items[line], old->items[at].text)) {
            const OldLine *same = map_get(&by_text, str_hash(now->items[line], 0));
            if (!same || same->repeated)
                continue;
            at = (size_t)(same - old->items);
            match_upward(blame, now, line, old, at);
        }
        blame->numbers[line] = old->items[at].number;
        blame->lines[line] = old->items[at++].commit;
    }
    match_upward(blame, now, now->len, old, old->len);
    map_free(&by_text);
}

bool blame_read(Str root, const ObjectId *revision, Str path, Str text, Arena *arena, Blame *blame,
                const Cancel *cancel, Error *error)
{
    /* In the file's own folder, git finds the submodule that holds it. A revision's folder may be
     * gone. */
    bool is_old = revision->digits[0] && !path_is_absolute(path);
    Str full = path_join(arena, root, path);
    Str folder = is_old ? root : path_parent(full);
    const char *arguments[] = {"blame",       "--no-textconv",
                               "--porcelain", is_old ? revision->digits : "HEAD",
                               "--",          path_below(folder, full).ptr,
                               NULL};
    Buffer output = {0};
    Error cause;
    if (!git_run(folder, arguments, &output, cancel, &cause)) {
        vec_free(&output);
        if (!git_is_within(folder))
            return error_set(error, "no blame for %.*s: %s is not in git", STR_ARG(path),
                             path_is_absolute(path) ? "its folder" : "the tree");
        return error_set(error, "no blame for %.*s: %s", STR_ARG(path), cause.message);
    }
    OldLines old = read_porcelain(arena, buffer_str(&output), root, git_find_top(folder));
    Strs now = {0};
    while (text.len > 0)
        vec_push(&now, bare_line(str_take(&text, '\n')));
    *blame = (Blame){arena_new(arena, const BlameCommit *, now.len), now.len,
                     arena_new(arena, uint32_t, now.len)};
    if (old.items && now.items)
        match_lines(blame, &now, &old);
    vec_free(&now);
    vec_free(&old);
    vec_free(&output);
    return true;
}
