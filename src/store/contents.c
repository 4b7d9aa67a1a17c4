#include "store/contents.h"

#include "base/path.h"
#include "match/glob.h"
#include "syntax/table/languages.h"
#include "tree/file.h"

#include <dirent.h>

bool contents_read(const Snapshot *snapshot, Str path, Buffer *text, Error *error)
{
    return file_read(snapshot_root(snapshot), path, text, error);
}

uint64_t contents_stamp(const Snapshot *snapshot, Str path)
{
    Arena arena = {0};
    struct stat status;
    bool exists = stat(path_join(&arena, snapshot_root(snapshot), path).ptr, &status) == 0;
    arena_free(&arena);
    return exists ? file_stamp(&status) : 0;
}

void contents_list_folder(const Snapshot *snapshot, Str folder, Arena *arena, Strs *names)
{
    DIR *entries = opendir(path_join(arena, snapshot_root(snapshot), folder).ptr);
    if (!entries)
        return;
    for (const struct dirent *entry; (entry = readdir(entries));)
        if (entry->d_name[0] != '.')
            vec_push(names, arena_str(arena, str_of(entry->d_name)));
    closedir(entries);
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
    const Language *language = language_of_path(path);
    return language ? language : language_of_text(text);
}
