#include "resolve/build.h"

#include "base/path.h"
#include "resolve/nearness.h"

bool build_has(Resolver *resolver, Str path)
{
    if (compile_commands_compiles(&resolver->commands, path))
        return true;
    IncludeFolders folders = compile_commands_folders(&resolver->commands, path);
    for (size_t i = 0; i < folders.len; i++) {
        if (path_is_within(folders.items[i], path))
            return !language_is_unit(path);
    }
    return false;
}

FileId build_choose_include(Resolver *resolver, Str from, Str written, const FileId *files,
                            size_t count)
{
    if (count < 2 || !build_has(resolver, from))
        return FILE_NONE;
    IncludeFolders folders = compile_commands_folders(&resolver->commands, from);
    FileId best = FILE_NONE;
    for (size_t i = 0; i < count; i++) {
        Str path = snapshot_file(resolver->snapshot, files[i]).path;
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

Str build_architecture(Resolver *resolver)
{
    uint64_t key = resolver_key(NOTE_ARCHITECTURE, 0, &resolver->commands);
    Str *name = map_get(&resolver->known, key);
    if (name)
        return *name;
    name = arena_new(&resolver->lasting, Str, 1);
    map_put(&resolver->known, key, name);
    IncludeFolders folders = compile_commands_folders(&resolver->commands, STR(""));
    for (size_t i = 0; i < folders.len && name->len == 0; i++) {
        Str folder = folders.items[i];
        /* It is asked of a file, so any name will do. */
        if (!path_is_absolute(folder))
            *name =
                nearness_architecture(resolver, path_join(&resolver->scratch, folder, STR("a")));
    }
    return *name;
}
