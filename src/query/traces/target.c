#include "query/traces/target.h"

#include "base/path.h"
#include "query/finders/members.h"
#include "query/traces/endings.h"
#include "query/traces/frame.h"
#include "query/traces/notation.h"
#include "store/contents.h"

#include <limits.h>
#include <sys/stat.h>

typedef enum { PATH_MISSING, PATH_FILE, PATH_FOLDER } PathKind;

static PathKind look_at(Arena *arena, Str start, Str written, Str *absolute)
{
    if (written.len == 0 || written.len >= PATH_MAX || memchr(written.ptr, '\0', written.len))
        return PATH_MISSING;
    struct stat status;
    *absolute = path_join(arena, start, written);
    if (stat(absolute->ptr, &status) != 0)
        return PATH_MISSING;
    return S_ISDIR(status.st_mode) ? PATH_FOLDER : PATH_FILE;
}

static PathKind kind_of_path(Str start, Str written)
{
    Arena arena = {0};
    PathKind found = look_at(&arena, start, written, &(Str){0});
    arena_free(&arena);
    return found;
}

bool target_is_file(Str start, Str written)
{
    return kind_of_path(start, written) == PATH_FILE;
}

bool target_is_folder(Str start, Str written)
{
    return kind_of_path(start, written) == PATH_FOLDER;
}

/* After a path comes `:LINE`, `:LINE:COL` or neither, then perhaps `:text`. */
static void read_position(Str after_colon, Target *place)
{
    size_t length = notation_read_position(after_colon, place);
    if (length < after_colon.len && after_colon.ptr[length] != ':') {
        if (place->column == 0)
            place->line = 0;
        place->column = 0;
    }
}

static bool is_lone_colon(Str word, size_t at)
{
    return word.ptr[at] == ':' && !(at + 1 < word.len && word.ptr[at + 1] == ':' &&
                                    at + 2 < word.len && word.ptr[at + 2] != ' ');
}

/* A file's name may hold colons, so the longest path that exists wins. */
static bool parse_existing(Arena *arena, Str start, Str word, Target *target)
{
    for (size_t end = word.len < PATH_MAX ? word.len : PATH_MAX; end > 0; end--) {
        if (end < word.len && !is_lone_colon(word, end))
            continue;
        Str path;
        PathKind found = look_at(arena, start, str_slice(word, 0, end), &path);
        if (found == PATH_FILE || (found == PATH_FOLDER && end == word.len)) {
            *target = (Target){.kind = found == PATH_FILE ? TARGET_PLACE : TARGET_DIRECTORY,
                               .path = path};
            read_position(str_slice(word, end + 1, word.len), target);
            return true;
        }
    }
    return false;
}

static Target parse_missing(Str word)
{
    Target place = {.kind = TARGET_PLACE, .path = word};
    for (size_t at = 1; at < word.len && place.line == 0; at++) {
        if (word.ptr[at] == ':')
            read_position(str_slice(word, at + 1, word.len), &place);
        if (place.line)
            place.path = str_slice(word, 0, at);
    }
    return place;
}

static bool looks_like_path(Str word)
{
    if (notation_frame_function(word).len && str_contains(word, STR("+0x")))
        return false;
    return parse_missing(word).line ||
           (str_contains(word, STR("/")) && !str_contains(word, STR("operator/")));
}

static bool takes_path(QueryKind kind)
{
    return kind == QUERY_INCLUDERS || kind == QUERY_COUNTERPARTS || kind == QUERY_OUTLINE ||
           kind == QUERY_INACTIVE || kind == QUERY_UNUSED;
}

void target_parse(Query *query, Arena *arena, Str word)
{
    Target *target = &query->target;
    if (query->kind == QUERY_SYMBOLS || query->kind == QUERY_MESSAGE ||
        query->kind == QUERY_LITERAL || query->kind == QUERY_FILES || query->kind == QUERY_GREP ||
        query->kind == QUERY_CHANGED) {
        *target = (Target){.kind = TARGET_PATTERN, .text = word};
        return;
    }
    if (query->kind == QUERY_VALUE) {
        bool is_glob = str_contains(word, STR("*")) || str_contains(word, STR("?")) ||
                       str_contains(word, STR("["));
        *target = is_glob ? (Target){.kind = TARGET_PATTERN, .text = word}
                          : notation_read_symbol(arena, word);
        return;
    }
    bool is_path = takes_path(query->kind) || looks_like_path(word);
    bool exists = (is_path || query->kind == QUERY_PLACE || query->kind == QUERY_LOG) &&
                  parse_existing(arena, query->start, word, target);
    if (!exists)
        *target = is_path ? parse_missing(word) : notation_read_symbol(arena, word);
    if (query->kind == QUERY_PLACE && target->kind == TARGET_NAME)
        query->kind = QUERY_DEFINITIONS;
    else if (query->kind == QUERY_PLACE && target->kind == TARGET_DIRECTORY)
        query->kind = QUERY_FILES;
}

/* Of the ways to a file through links, the index knows one. */
static Str path_in_tree(const Snapshot *snapshot, Arena *arena, Str absolute)
{
    Str root = snapshot_root(snapshot);
    if (snapshot_find_file(snapshot, path_below(root, absolute)) != FILE_NONE)
        return path_below(root, absolute);
    Str real = path_real(arena, absolute, NULL);
    bool leaves_tree = path_is_within(root, absolute) && !path_is_within(root, real);
    return path_below(root, real.len && !leaves_tree ? real : absolute);
}

bool target_find_files(const Snapshot *snapshot, Arena *arena, Str start, Str written, Strs *paths)
{
    Str root = snapshot_root(snapshot);
    Str absolute = {0};
    PathKind found = look_at(arena, start.len ? start : root, written, &absolute);
    /* The disk does not say which files a revision has. */
    if (snapshot_revision(snapshot)->digits[0] && absolute.len && path_is_within(root, absolute))
        found = snapshot_find_file(snapshot, path_below(root, absolute)) == FILE_NONE ? PATH_MISSING
                                                                                      : PATH_FILE;
    if (found != PATH_FILE)
        return written.len < PATH_MAX && endings_find_files(snapshot, arena, written, paths);
    vec_push(paths, path_in_tree(snapshot, arena, absolute));
    return true;
}

static bool has_scope(const Snapshot *snapshot, const Target *symbol)
{
    StoredTags tags = {0};
    snapshot_tags_named(snapshot, symbol->text, &tags);
    bool found = false;
    vec_each (StoredTag, stored, &tags)
        found |= members_scope_ends_in(stored->tag.scope, symbol->scope);
    vec_free(&tags);
    return found;
}

/* `read_write.c` has been read as a member `c`. */
static bool is_file_name(const Query *query, Str word, const Snapshot *snapshot)
{
    if (query->kind != QUERY_DEFINITIONS || query->target.kind != TARGET_NAME ||
        !str_contains(word, STR(".")) || query->target.is_frame)
        return false;
    FileIds files = {0};
    snapshot_files_named(snapshot, word, &files);
    bool is_named = files.len > 0;
    vec_free(&files);
    return is_named && !has_scope(snapshot, &query->target);
}

/* A module's tag and a mangled name are read as in a list. */
static bool is_more_than_name(const Query *query, Arena *arena, Str word)
{
    const Target *target = &query->target;
    if (query->kind != QUERY_DEFINITIONS || !target->is_frame || !str_contains(word, STR("+0x")))
        return false;
    Frame frame = frame_of_symbol(arena, word, target->text);
    return frame.module.len || !str_equal(frame.name, target->text);
}

static bool choose_file(Target *target, const Strs *paths, Error *error)
{
    if (paths->len == 0)
        return error_set(error, "no such file: %.*s", STR_ARG(target->path));
    if (paths->len > 1)
        return error_set(error, "%zu files end in %.*s, such as %.*s and %.*s", paths->len,
                         STR_ARG(target->path), STR_ARG(paths->items[0]), STR_ARG(paths->items[1]));
    target->path = paths->items[0];
    return true;
}

/* A folder that only a revision has was taken for a missing file. */
static bool settle_old_folder(Query *query, Arena *arena, const Snapshot *snapshot)
{
    if (!snapshot_revision(snapshot)->digits[0] || query->target.line ||
        (query->kind != QUERY_PLACE && query->kind != QUERY_UNUSED))
        return false;
    Str folder =
        path_below(snapshot_root(snapshot), path_join(arena, query->start, query->target.path));
    Strs names = {0};
    contents_list_folder(snapshot, folder, arena, &names);
    bool is_folder = names.len > 0;
    vec_free(&names);
    if (is_folder) {
        query->target = (Target){.kind = TARGET_DIRECTORY, .path = folder};
        query->kind = query->kind == QUERY_PLACE ? QUERY_FILES : query->kind;
    }
    return is_folder;
}

bool target_settle(Query *query, Arena *arena, Str word, const Snapshot *snapshot, Error *error)
{
    Target *target = &query->target;
    if (is_file_name(query, word, snapshot)) {
        query->kind = QUERY_PLACE;
        *target = (Target){.kind = TARGET_PLACE, .path = word};
    } else if (is_more_than_name(query, arena, word)) {
        query->kind = QUERY_PLACE;
        *target = (Target){.kind = TARGET_LIST, .text = word};
    }
    if (target->kind == TARGET_DIRECTORY)
        target->path = path_in_tree(snapshot, arena, target->path);
    if (target->kind != TARGET_PLACE || settle_old_folder(query, arena, snapshot))
        return true;
    Strs paths = {0};
    if (!target_find_files(snapshot, arena, query->start, target->path, &paths))
        paths.len = 0;
    bool chosen = choose_file(target, &paths, error);
    vec_free(&paths);
    target->path = arena_str(arena, target->path);
    return chosen;
}
