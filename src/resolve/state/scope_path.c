#include "resolve/state/scope_path.h"

Str scope_path_join(Viewpoint *view, Str outer, Str name)
{
    if (outer.len == 0 || name.len == 0)
        return outer.len ? outer : name;
    char *text = arena_alloc(view->scratch, outer.len + 2 + name.len);
    memcpy(text, outer.ptr, outer.len);
    memset(text + outer.len, ':', 2);
    memcpy(text + outer.len + 2, name.ptr, name.len);
    return (Str){text, outer.len + 2 + name.len};
}

Str scope_path_parent(Str path)
{
    return str_before_last(str_before_last(path, ':'), ':');
}

Str scope_path_without_anonymous(Viewpoint *view, Str scope)
{
    if (!scope.len || !memchr(scope.ptr, '(', scope.len))
        return scope;
    char *named = arena_alloc(view->scratch, scope.len);
    size_t length = 0;
    while (scope.len) {
        Str part = str_take(&scope, ':');
        if (part.len == 0 || part.ptr[0] == '(')
            continue;
        for (int i = 0; length && i < 2; i++)
            named[length++] = ':';
        memcpy(named + length, part.ptr, part.len);
        length += part.len;
    }
    return (Str){named, length};
}

bool scope_path_ends_in(Str scope, Str ending)
{
    return str_ends_with(scope, ending) && (scope.len == ending.len || ending.len == 0 ||
                                            scope.ptr[scope.len - ending.len - 1] == ':');
}
