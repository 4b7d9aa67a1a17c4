#include "tree/root.h"

#include "base/memory.h"
#include "base/path.h"

#include <stdlib.h>
#include <unistd.h>

static const char *const markers[] = {".git", ".hg", ".jj", ".repo", ".wendrc"};

static const char *const build_files[] = {
    "Makefile",
    "makefile",
    "GNUmakefile",
    "CMakeLists.txt",
    "meson.build",
    "configure.ac",
    "SConstruct",
    "WORKSPACE",
    "MODULE.bazel",
    "go.mod",
    "Cargo.toml",
    "package.json",
    "pyproject.toml",
    "setup.py",
    "pom.xml",
    "build.gradle",
    "build.zig",
    "build.gradle.kts",
    "compile_commands.json",
};

static bool holds_any(Arena *arena, Str folder, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (access(path_join(arena, folder, str_of(names[i])).ptr, F_OK) == 0)
            return true;
    return false;
}

/* The kernel makes up the files of these, and reading one can block or take what it holds. */
static bool is_kernels(Str folder)
{
    return path_is_within(STR("/proc"), folder) || path_is_within(STR("/sys"), folder) ||
           (path_is_within(STR("/dev"), folder) && !path_is_within(STR("/dev/shm"), folder));
}

static bool is_boundary(Str folder, Str home)
{
    return folder.len <= 1 || str_equal(folder, home) || is_kernels(folder);
}

Str root_find(Arena *arena, Str start, Str fallback, RootIsPinned *is_pinned, void *context,
              Error *error)
{
    Str home = str_of(getenv("HOME"));
    if (path_is_absolute(home))
        home = path_real(arena, home, NULL);
    if (is_boundary(start, home) && !is_pinned(context, start)) {
        error_set(error, "%.*s is not a source tree: change to one, or name one with --root",
                  STR_ARG(start));
        return STR("");
    }
    for (Str folder = start; !is_boundary(folder, home); folder = path_parent(folder))
        if (holds_any(arena, folder, markers, COUNT_OF(markers)) || is_pinned(context, folder))
            return arena_str(arena, folder);
    Str root = {0};
    for (Str folder = start; !is_boundary(folder, home); folder = path_parent(folder))
        if (holds_any(arena, folder, build_files, COUNT_OF(build_files)) ||
            (root.len == 0 && str_equal(folder, fallback)))
            root = folder;
    return arena_str(arena, root.len ? root : start);
}
