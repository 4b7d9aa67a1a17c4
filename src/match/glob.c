#include "match/glob.h"

#include <fnmatch.h>
#include <stdio.h>

enum { COMPONENT_BYTES = 1024 };

static bool component_matches(Str glob, Str name)
{
    if (glob.len >= COMPONENT_BYTES || name.len >= COMPONENT_BYTES)
        return false;
    char glob_text[COMPONENT_BYTES];
    char name_text[COMPONENT_BYTES];
    snprintf(glob_text, sizeof glob_text, "%.*s", STR_ARG(glob));
    snprintf(name_text, sizeof name_text, "%.*s", STR_ARG(name));
    return fnmatch(glob_text, name_text, 0) == 0;
}

/* Only the last `**` is ever retried, so no glob takes exponential time. Whatever is left of the
 * path lies below a folder that matched. */
static bool components_match(Str glob, Str path, bool at_any_depth)
{
    Str retry_glob = glob;
    Str retry_path = at_any_depth ? path : (Str){0};
    while (glob.len) {
        Str before = glob;
        Str part = str_take(&glob, '/');
        if (str_starts_with(part, STR("**"))) {
            /* In `**.c` the second star also opens the last component. */
            if (part.len > 2)
                glob = str_slice(before, 1, before.len);
            retry_glob = glob;
            retry_path = path;
        } else if (path.len == 0 || !component_matches(part, str_take(&path, '/'))) {
            str_take(&retry_path, '/');
            if (retry_path.len == 0)
                return false;
            glob = retry_glob;
            path = retry_path;
        } else if (str_ends_with(part, STR("**"))) {
            retry_glob = glob;
            retry_path = path;
        }
    }
    return true;
}

bool glob_matches(Str glob, Str path)
{
    if (glob.len > 1 && str_ends_with(glob, STR("/")))
        glob.len--;
    bool at_any_depth = !str_contains(glob, STR("/"));
    if (str_starts_with(glob, STR("./")))
        glob = str_slice(glob, 2, glob.len);
    else if (str_starts_with(glob, STR("/")) && !str_starts_with(path, STR("/")))
        glob = str_slice(glob, 1, glob.len);
    return glob.len > 0 && components_match(glob, path, at_any_depth);
}

void glob_quote(Buffer *glob, Str path)
{
    for (size_t i = 0; i < path.len; i++) {
        if (str_is_one_of(path.ptr[i], "*?[\\"))
            vec_push(glob, '\\');
        vec_push(glob, path.ptr[i]);
    }
}
