#include "base/path.h"

#include "base/buffer.h"

#include <errno.h>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PASSWORD_ENTRY_BYTES = 4096 };

Str path_parent(Str path)
{
    Str parent = str_before_last(path, '/');
    return parent.len == 0 && path_is_absolute(path) ? str_slice(path, 0, 1) : parent;
}

/* Moves `out`, which has room, along the components of `path`. Returns its new length. */
static size_t follow_components(char *out, size_t len, Str path)
{
    while (path.len > 0) {
        Str part = str_take(&path, '/');
        Str so_far = {out, len};
        if (part.len == 0 || str_equal(part, STR(".")))
            continue;
        if (str_equal(part, STR("..")) && len > 0 && !str_equal(path_base(so_far), STR(".."))) {
            len = path_parent(so_far).len;
            continue;
        }
        if (len > 0 && out[len - 1] != '/')
            out[len++] = '/';
        memcpy(out + len, part.ptr, part.len);
        len += part.len;
    }
    return len;
}

Str path_join(Arena *arena, Str folder, Str path)
{
    if (path_is_absolute(path))
        folder = STR("/");
    char *out = arena_alloc(arena, folder.len + path.len + 2);
    size_t len = 0;
    if (path_is_absolute(folder))
        out[len++] = '/';
    len = follow_components(out, follow_components(out, len, folder), path);
    out[len] = '\0';
    return (Str){out, len};
}

Str path_normalise(Arena *arena, Str path)
{
    return path_join(arena, STR(""), path);
}

bool path_is_within(Str folder, Str path)
{
    if (folder.len == 0)
        return !path_is_absolute(path);
    return str_starts_with(path, folder) &&
           (path.len == folder.len || path.ptr[folder.len] == '/' || str_equal(folder, STR("/")));
}

Str path_below(Str folder, Str path)
{
    if (!path_is_within(folder, path))
        return path;
    Str rest = {path.ptr + folder.len, path.len - folder.len};
    return path_is_absolute(rest) ? (Str){rest.ptr + 1, rest.len - 1} : rest;
}

Str path_relative(Arena *arena, Str folder, Str path)
{
    Buffer way = {0};
    for (; folder.len > 1 && !path_is_within(folder, path); folder = path_parent(folder))
        buffer_add(&way, STR("../"));
    Str rest = path_below(folder, path);
    if (rest.len == 0 && way.len > 0)
        way.len--;
    buffer_add(&way, rest);
    Str result = arena_str(arena, way.len > 0 ? buffer_str(&way) : STR("."));
    vec_free(&way);
    return result;
}

Str path_real(Arena *arena, Str path, Error *error)
{
    char *real = realpath(path.len > 0 ? arena_str(arena, path).ptr : ".", NULL);
    if (!real)
        error_errno(error, "cannot open %.*s", STR_ARG(path));
    Str result = arena_str(arena, str_of(real));
    free(real);
    return result;
}

bool path_make_folders(Str folder, Error *error)
{
    Arena arena = {0};
    const char *name = arena_str(&arena, folder).ptr;
    bool made = mkdir(name, S_IRWXU) == 0 || errno == EEXIST;
    if (!made && errno == ENOENT && path_parent(folder).len > 0)
        made = path_make_folders(path_parent(folder), NULL) &&
               (mkdir(name, S_IRWXU) == 0 || errno == EEXIST);
    if (!made)
        error_errno(error, "cannot create %s", name);
    arena_free(&arena);
    return made;
}

/* Does the nearest part of `folder` that exists belong to another user? Root's folders are
 * nobody's home in this sense: /tmp is one. */
static bool belongs_to_another(Arena *arena, Str folder)
{
    struct stat status;
    while (stat(arena_str(arena, folder).ptr, &status) != 0) {
        if (folder.len <= 1)
            return false;
        folder = path_parent(folder);
    }
    return status.st_uid != geteuid() && status.st_uid != 0;
}

Str path_user_folder(Arena *arena, const char *variable, const char *fallback)
{
    Str folder = str_of(getenv(variable));
    Str home = str_of(getenv("HOME"));
    if (!path_is_absolute(folder) && path_is_absolute(home))
        folder = path_join(arena, home, str_of(fallback));
    if (path_is_absolute(folder) && !belongs_to_another(arena, folder))
        return path_normalise(arena, folder);

    char room[PASSWORD_ENTRY_BYTES];
    struct passwd entry;
    struct passwd *found = NULL;
    if (getpwuid_r(geteuid(), &entry, room, sizeof room, &found) != 0 || !found)
        return STR("");
    return path_join(arena, str_of(found->pw_dir), str_of(fallback));
}
