#include "resolve/build.h"

#include "base/path.h"
#include "resolve/includes.h"

bool build_has(Resolver *resolver, Str path)
{
    if (compile_commands_compiles(&resolver->commands, path))
        return true;
    IncludeFolders folders = compile_commands_folders(&resolver->commands, path);
    for (size_t i = 0; i < folders.len; i++) {
        if (path_is_within(folders.items[i], path))
            return !path_is_translation_unit(path);
    }
    return false;
}

FileId build_find_include(Resolver *resolver, Str from, Str written)
{
    if (!build_has(resolver, from))
        return FILE_NONE;
    IncludeFolders folders = compile_commands_folders(&resolver->commands, from);
    for (size_t i = 0; i < folders.len; i++) {
        Str path = path_join(&resolver->scratch, folders.items[i], written);
        FileId file = snapshot_find_file(resolver->snapshot, path);
        if (file != FILE_NONE && !str_equal(path, from))
            return file;
    }
    return FILE_NONE;
}
