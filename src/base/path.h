/* File paths. Functions that take an arena return text in it, followed by a NUL; the others return
 * a part of their argument. Only the last three look at the file system. */
#ifndef WEND_BASE_PATH_H
#define WEND_BASE_PATH_H

#include "base/arena.h"
#include "base/error.h"

static inline bool path_is_absolute(Str path)
{
    return path.len > 0 && path.ptr[0] == '/';
}

/* The last component. */
static inline Str path_base(Str path)
{
    return str_after_last(path, '/');
}

/* Without the last component: "/" for "/a" and for "/", and empty for "a". */
Str path_parent(Str path);

/* Without empty and `.` components, and with each `..` resolved where a name precedes it. The
 * current folder comes out empty. */
Str path_normalise(Arena *arena, Str path);

/* `path` as seen from `folder`, normalised. An absolute `path` stands for itself. */
Str path_join(Arena *arena, Str folder, Str path);

/* Is `path` the same as `folder`, or below it? Both are normalised. The empty folder holds every
 * relative path. */
bool path_is_within(Str folder, Str path);

/* Are the last whole components of `path` those of `ending`? */
static inline bool path_ends_in(Str path, Str ending)
{
    return str_ends_with(path, ending) &&
           (path.len == ending.len || path.ptr[path.len - ending.len - 1] == '/');
}

/* What follows `folder` in a path within it, which is empty for the folder itself. Any other path
 * comes back whole. With the root for `folder`, this is a file's path in the index. */
Str path_below(Str folder, Str path);

/* The way from `folder` to `path`, with `..` where needed; "." if they are the same. Both are
 * absolute and normalised. */
Str path_relative(Arena *arena, Str folder, Str path);

/* The absolute path, without links, of something that exists. Empty on failure. */
Str path_real(Arena *arena, Str path, Error *error);

/* Creates `folder` and its missing parents, for their owner alone. */
bool path_make_folders(Str folder, Error *error);

/* The folder that an XDG `variable` names, or else `fallback` (".cache") in the home folder. Where
 * that belongs to another user, as under sudo, the home of this process's user stands in. Empty if
 * there is no home. */
Str path_user_folder(Arena *arena, const char *variable, const char *fallback);

#endif
