#include "resolve/includes/compile_commands.h"

#include "base/path.h"

bool commands_cover(Viewpoint *view, Str path)
{
    if (compile_commands_compiles(&view->resolver->commands, path))
        return true;
    IncludeFolders folders = compile_commands_folders(&view->resolver->commands, path);
    for (size_t i = 0; i < folders.len; i++) {
        if (path_is_within(folders.items[i], path))
            return !language_is_unit(path);
    }
    return false;
}

FileId commands_choose_include(Viewpoint *view, Str from, Str written, const FileId *files,
                               size_t count)
{
    if (count < 2 || !commands_cover(view, from))
        return FILE_NONE;
    IncludeFolders folders = compile_commands_folders(&view->resolver->commands, from);
    FileId best = FILE_NONE;
    for (size_t i = 0; i < count; i++) {
        Str path = snapshot_file(view->snapshot, files[i]).path;
        if (!str_ends_with(path, written) || str_equal(path, from))
            continue;
        Str folder = str_before_last(str_slice(path, 0, path.len - written.len), '/');
        for (size_t j = 0; j < folders.len; j++) {
            if (str_equal(folder, folders.items[j])) {
                best = files[i];
                folders.len = j; /* only an earlier folder can beat it */
            }
        }
    }
    return best;
}
