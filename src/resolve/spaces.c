#include "resolve/spaces.h"

#include "resolve/includes.h"
#include "resolve/scopes.h"

static void add_space(Resolver *resolver, SearchPath *spaces, Str path, int level)
{
    vec_each (SearchedSpace, space, spaces)
        if (str_equal(space->path, path))
            return;
    scratch_push(resolver, spaces, (SearchedSpace){path, level});
}

static void gather_directives(Resolver *resolver, Decl *scope, Decls *out)
{
    for (size_t i = 0; i < scope->children.len; i++) {
        Decl *child = scope->children.items[i];
        if (child->flags & DECL_USING_NAMESPACE)
            scratch_push(resolver, out, child);
        else if (child->kind == KIND_NAMESPACE)
            gather_directives(resolver, child, out);
    }
}

static Str used_by(Resolver *resolver, Decl *directive)
{
    uint64_t key = resolver_key(NOTE_USED, (uintptr_t)directive, resolver->viewer);
    Str *path = map_get(&resolver->memo, key);
    if (!path) {
        path = arena_new(&resolver->scratch, Str, 1);
        map_put(&resolver->memo, key, path);
        Type space = type_of_name(resolver, directive, directive->type, NULL, NULL);
        *path = space.form == TYPE_NAMESPACE ? space.name : (Str){0};
    }
    return *path;
}

static void add_used(Resolver *resolver, const Decls *directives, Strs *paths)
{
    vec_each (Decl *, each, directives) {
        Str path = used_by(resolver, *each);
        if (path.len)
            scratch_push(resolver, paths, path);
    }
}

/* The namespaces that a file's using-directives name, wherever they stand outside functions. While
 * they are being worked out, those found so far count. */
static const Strs *used_by_file(Resolver *resolver, File *file)
{
    uint64_t key = resolver_key(NOTE_USED, 0, file);
    Strs *paths = map_get(&resolver->memo, key);
    if (paths)
        return paths;
    paths = arena_new(&resolver->scratch, Strs, 1);
    map_put(&resolver->memo, key, paths);
    if (!file->unit->is_cxx)
        return paths;
    const Host *host = includes_host(resolver, file);
    if (host)
        vec_each (Str, path, used_by_file(resolver, host->file))
            scratch_push(resolver, paths, *path);
    Decls directives = {0};
    gather_directives(resolver, file->unit->root, &directives);
    File *viewer = resolver->viewer;
    resolver->viewer = file;
    add_used(resolver, &directives, paths);
    resolver->viewer = viewer;
    return paths;
}

static bool is_inside(Str inner, Str outer)
{
    return outer.len == 0 ||
           (str_starts_with(inner, outer) && inner.len > outer.len && inner.ptr[outer.len] == ':');
}

/* What a using-directive brings competes in the innermost namespace that holds both. */
SearchPath spaces_from(Resolver *resolver, Str path, File *home, const Decls *directives)
{
    Strs used = {0};
    vec_each (Str, each, used_by_file(resolver, home))
        scratch_push(resolver, &used, *each);
    add_used(resolver, directives, &used);
    SearchPath spaces = {0};
    for (int level = 0;; level++, path = scopes_parent_path(path)) {
        add_space(resolver, &spaces, path, level);
        vec_each (Str, each, &used)
            if (is_inside(*each, path))
                add_space(resolver, &spaces, *each, level);
        if (path.len == 0)
            return spaces;
    }
}

SearchPath spaces_only(Resolver *resolver, Str path)
{
    SearchPath spaces = {0};
    add_space(resolver, &spaces, path, 0);
    return spaces;
}
