#include "resolve/c/search_path.h"

#include "resolve/c/type.h"
#include "resolve/includes/fragments.h"
#include "resolve/state/scope_path.h"

static void add_space(Viewpoint *view, SearchPath *spaces, Str path, int level)
{
    vec_each (SearchedNamespace, space, spaces)
        if (str_equal(space->path, path))
            return;
    scratch_push(view, spaces, (SearchedNamespace){path, level});
}

static void gather_directives(Viewpoint *view, Decl *scope, Decls *out)
{
    for (size_t i = 0; i < scope->children.len; i++) {
        Decl *child = scope->children.items[i];
        if (child->flags & DECL_USING_NAMESPACE)
            scratch_push(view, out, child);
        else if (child->kind == KIND_NAMESPACE)
            gather_directives(view, child, out);
    }
}

static Str used_by(Viewpoint *view, Decl *directive)
{
    MEMO(Str, paths, MEMO_UNTIL_TRIM);
    uint64_t key = memo_key(directive, view->file, 0);
    Str *path = memo_find(view, paths, key);
    if (!path) {
        path = memo_begin(view, paths, key);
        Type space = type_of_name(view, directive, directive->type, NULL, NULL);
        *path = space.form == TYPE_NAMESPACE ? space.name : (Str){0};
    }
    return *path;
}

static void add_used(Viewpoint *view, const Decls *directives, Strs *paths)
{
    vec_each (Decl *, each, directives) {
        Str path = used_by(view, *each);
        if (path.len)
            scratch_push(view, paths, path);
    }
}

/* The namespaces that a file's using-directives name, wherever they stand outside functions. While
 * they are being worked out, those found so far count. */
static const Strs *used_by_file(Viewpoint *view, File *file)
{
    MEMO(Strs, files, MEMO_UNTIL_TRIM);
    Strs *paths = memo_find(view, files, (uintptr_t)file);
    if (paths)
        return paths;
    paths = memo_begin(view, files, (uintptr_t)file);
    if (!file->unit->is_cxx)
        return paths;
    const Host *host = fragments_host(view, file);
    if (host)
        vec_each (Str, path, used_by_file(view, host->file))
            scratch_push(view, paths, *path);
    Decls directives = {0};
    gather_directives(view, file->unit->root, &directives);
    add_used(viewpoint_from(view, file), &directives, paths);
    return paths;
}

static bool is_inside(Str inner, Str outer)
{
    return outer.len == 0 ||
           (str_starts_with(inner, outer) && inner.len > outer.len && inner.ptr[outer.len] == ':');
}

/* What a using-directive brings competes in the innermost namespace that holds both. */
SearchPath search_path_from(Viewpoint *view, Str path, File *home, const Decls *directives)
{
    Strs used = {0};
    vec_each (Str, each, used_by_file(view, home))
        scratch_push(view, &used, *each);
    add_used(view, directives, &used);
    SearchPath spaces = {0};
    for (int level = 0;; level++, path = scope_path_parent(path)) {
        add_space(view, &spaces, path, level);
        vec_each (Str, each, &used)
            if (is_inside(*each, path))
                add_space(view, &spaces, *each, level);
        if (path.len == 0)
            return spaces;
    }
}

SearchPath search_path_only(Viewpoint *view, Str path)
{
    SearchPath spaces = {0};
    add_space(view, &spaces, path, 0);
    return spaces;
}
