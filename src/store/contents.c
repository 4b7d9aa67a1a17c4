#include "store/contents.h"

#include "base/path.h"
#include "match/glob.h"
#include "store/unsaved.h"
#include "syntax/table/languages.h"
#include "tree/file.h"

#include <dirent.h>

static bool is_in_git(const Snapshot *snapshot, Str path)
{
    return snapshot_revision(snapshot)->digits[0] && !path_is_absolute(path);
}

static uint64_t stamp_on_disk(const Snapshot *snapshot, Str path)
{
    Arena arena = {0};
    struct stat status;
    bool exists = stat(path_join(&arena, snapshot_root(snapshot), path).ptr, &status) == 0;
    arena_free(&arena);
    return exists ? file_stamp(&status) : 0;
}

static uint64_t stamp_in_index(const Snapshot *snapshot, Str path)
{
    FileId file = snapshot_find_file(snapshot, path);
    return file == FILE_NONE ? 0 : snapshot_file(snapshot, file).stamp | 1;
}

/* An entry that a revision shares with the work tree has the stamp of the file there. While that
 * holds, the disk has the same text as git, and gives it far sooner. */
bool contents_read(const Snapshot *snapshot, Str path, Buffer *text, Error *error)
{
    const Unsaved *unsaved = unsaved_find(snapshot, path);
    if (unsaved) {
        text->len = 0;
        buffer_add(text, unsaved_text(unsaved));
        (void)buffer_str(text); /* for the NUL */
        return true;
    }
    uint64_t stamp = is_in_git(snapshot, path) ? stamp_in_index(snapshot, path) : 0;
    if (!is_in_git(snapshot, path) || (stamp && stamp == stamp_on_disk(snapshot, path)))
        return file_read(snapshot_root(snapshot), path, text, error);
    Error cause;
    return repository_read_file(snapshot_repository(snapshot), snapshot_revision(snapshot), path,
                                text, NULL, error ? &cause : NULL) ||
           (error && error_set(error, "cannot read %.*s: %s", STR_ARG(path), cause.message));
}

uint64_t contents_stamp(const Snapshot *snapshot, Str path)
{
    const Unsaved *unsaved = unsaved_find(snapshot, path);
    return unsaved                     ? unsaved_stamp(unsaved)
           : is_in_git(snapshot, path) ? stamp_in_index(snapshot, path)
                                       : stamp_on_disk(snapshot, path);
}

uint64_t contents_indexed_stamp(const Snapshot *snapshot, Str path, FileId file)
{
    const Unsaved *unsaved = unsaved_find(snapshot, path);
    return unsaved             ? unsaved_stamp(unsaved)
           : file == FILE_NONE ? 0
                               : snapshot_file(snapshot, file).stamp;
}

static void list_on_disk(Str folder, Arena *arena, Strs *names)
{
    DIR *entries = opendir(folder.ptr);
    if (!entries)
        return;
    for (const struct dirent *entry; (entry = readdir(entries));)
        vec_push(names, arena_str(arena, str_of(entry->d_name)));
    closedir(entries);
}

void contents_list_folder(const Snapshot *snapshot, Str folder, Arena *arena, Strs *names)
{
    size_t kept = names->len;
    if (is_in_git(snapshot, folder))
        repository_list_folder(snapshot_repository(snapshot), snapshot_revision(snapshot), folder,
                               arena, names);
    else
        list_on_disk(path_join(arena, snapshot_root(snapshot), folder), arena, names);
    for (size_t i = kept; i < names->len; i++)
        if (!str_starts_with(names->items[i], STR(".")))
            names->items[kept++] = names->items[i];
    names->len = kept;
}

bool contents_is_excluded(const Settings *settings, Str path)
{
    vec_each (const Str, glob, &settings->exclude)
        if (glob_matches(*glob, path))
            return true;
    return false;
}

const Language *contents_language(const Settings *settings, Str path, Str text)
{
    vec_each (const Mapping, mapping, &settings->extensions)
        if (str_ends_with(path, mapping->from) && language_named(mapping->to))
            return language_named(mapping->to);
    if (language_is_lisp_in_disguise(path, text))
        return language_named(STR("Lisp"));
    const Language *language = language_of_path(path);
    return language ? language : language_of_text(text);
}
