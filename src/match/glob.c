#include "match/glob.h"

#define NOWHERE SIZE_MAX

/* Does the class that opens `glob` hold `byte`? `*length` gets its length, 0 if it never closes. */
static bool class_holds(Str glob, unsigned char byte, size_t *length)
{
    const unsigned char *text = (const unsigned char *)glob.ptr;
    bool negated = glob.len > 1 && (text[1] == '!' || text[1] == '^');
    size_t first = negated ? 2 : 1;
    bool held = false;
    size_t at = first;
    for (; at < glob.len && (at == first || text[at] != ']'); at++) {
        unsigned char low = text[at];
        if (at + 2 < glob.len && text[at + 1] == '-' && text[at + 2] != ']')
            at += 2;
        held |= low <= byte && byte <= text[at];
    }
    *length = at < glob.len ? at + 1 : 0;
    return held != negated;
}

/* The length of the item that opens `glob` if it matches `byte`, else 0. */
static size_t match_item(Str glob, char byte)
{
    if (glob.len == 0)
        return 0;
    if (glob.ptr[0] == '\\' && glob.len > 1)
        return glob.ptr[1] == byte ? 2 : 0;
    if (glob.ptr[0] == '[') {
        size_t length;
        bool held = class_holds(glob, (unsigned char)byte, &length);
        if (length)
            return held ? length : 0;
    }
    return glob.ptr[0] == '?' || glob.ptr[0] == byte;
}

/* Only the last star is ever retried, so no glob takes exponential time. */
static bool component_matches(Str glob, Str name)
{
    size_t in_glob = 0;
    size_t after_star = NOWHERE;
    size_t star_end = 0;
    for (size_t in_name = 0; in_name < name.len;) {
        if (in_glob < glob.len && glob.ptr[in_glob] == '*') {
            after_star = ++in_glob;
            star_end = in_name;
            continue;
        }
        size_t length = match_item(str_slice(glob, in_glob, glob.len), name.ptr[in_name]);
        if (length) {
            in_glob += length;
            in_name++;
        } else if (after_star != NOWHERE) {
            in_glob = after_star;
            in_name = ++star_end;
        } else {
            return false;
        }
    }
    while (in_glob < glob.len && glob.ptr[in_glob] == '*')
        in_glob++;
    return in_glob == glob.len;
}

/* The same walk one level up. Whatever is left of the path lies below a folder that matched. */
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
