#include "base/memory.h"
#include "base/path.h"
#include "resolve/includes/nearness.h"
#include "resolve/languages/internal.h"

/* The file at `stem` and one of the dialect's endings, or FILE_NONE. */
static FileId file_at(Tagged *tagged, const TaggedFile *from, Str stem)
{
    FileId file = snapshot_find_file(tagged->snapshot, stem);
    if (file != FILE_NONE &&
        languages_mix(snapshot_file(tagged->snapshot, file).language, from->source->language))
        return file;
    for (Str endings = str_of(from->scopes.dialect->module_files); endings.len > 0;) {
        Str ending = str_take(&endings, ' ');
        if (stem.len == 0)
            ending = str_slice(ending, 1, ending.len);
        Str path = arena_printf(&tagged->arena, "%.*s%.*s", STR_ARG(stem), STR_ARG(ending));
        file = snapshot_find_file(tagged->snapshot, path);
        if (file != FILE_NONE)
            return file;
    }
    return FILE_NONE;
}

/* Could imports begin at `folder`? Not if it is a package itself. */
static bool is_search_root(Tagged *tagged, const TaggedFile *from, Str folder)
{
    Str marker = path_join(&tagged->arena, folder, STR("__init__.py"));
    return from->scopes.dialect != &dialect_python || folder.len == 0 ||
           snapshot_find_file(tagged->snapshot, marker) == FILE_NONE;
}

/* The nearest file whose path ends in `stem` and one of the dialect's endings. */
static FileId file_ending_in(Tagged *tagged, const TaggedFile *from, Str stem)
{
    FileId best = FILE_NONE;
    long best_score = 0;
    FileIds files = {0};
    for (Str endings = str_of(from->scopes.dialect->module_files); endings.len > 0;) {
        Str ending = str_take(&endings, ' ');
        Str tail = arena_printf(&tagged->arena, "/%.*s%.*s", STR_ARG(stem), STR_ARG(ending));
        files.len = 0;
        snapshot_files_named(tagged->snapshot, path_base(tail), &files);
        vec_each (const FileId, file, &files) {
            Str path = snapshot_file(tagged->snapshot, *file).path;
            if (!str_ends_with(path, tail) && !str_equal(path, str_slice(tail, 1, tail.len)))
                continue;
            Str root = str_slice(path, 0, path.len > tail.len ? path.len - tail.len : 0);
            long score =
                ((long)nearness_shared(path, from->source->path) + 1) * UINT16_MAX - (long)root.len;
            if (score > best_score && is_search_root(tagged, from, root)) {
                best = *file;
                best_score = score;
            }
        }
    }
    vec_free(&files);
    return best;
}

static FileId find_module(Tagged *tagged, const TaggedFile *from, Str path)
{
    if (str_starts_with(path, STR("./"))) {
        path = str_slice(path, 2, path.len);
        FileId file = file_at(tagged, from, path);
        /* TypeScript imports a.ts as "a.js". */
        bool has_extension = str_contains(path_base(path), STR("."));
        return file == FILE_NONE && has_extension
                   ? file_at(tagged, from, str_before_last(path, '.'))
                   : file;
    }
    FileId file = file_ending_in(tagged, from, path);
    Str rest = path;
    Str outermost = str_take(&rest, '/');
    /* The root may be the package, and "@/a" or "~/a" is a bundler's way to name a root. */
    if (file == FILE_NONE && str_equal(outermost, path_base(snapshot_root(tagged->snapshot))))
        return file_at(tagged, from, rest);
    if (file == FILE_NONE && str_list_has("@ ~", outermost))
        return file_ending_in(tagged, from, rest);
    return file;
}

TaggedFile *tagged_module_file(Tagged *tagged, const TaggedFile *from, Str path)
{
    MEMO(FileId, modules, MEMO_LASTING);
    Viewpoint *view = tagged_view(tagged);
    uint64_t key = memo_key(from->scopes.dialect, NULL,
                            str_hash(path, str_hash(path_parent(from->source->path), 0)));
    FileId *file = memo_find(view, modules, key);
    if (!file) {
        file = memo_begin(view, modules, key);
        *file = find_module(tagged, from, path);
    }
    return *file == FILE_NONE ? NULL
                              : tagged_open(tagged, snapshot_file(tagged->snapshot, *file).path);
}

static Str relative_module(Tagged *tagged, Str folder, Str path)
{
    return arena_printf(&tagged->arena, "./%s", path_join(&tagged->arena, folder, path).ptr);
}

/* `..a.b` or "../a/b" as a path with slashes. */
static Str module_path(Tagged *tagged, const TaggedFile *document, uint32_t last)
{
    const Scopes *scopes = &document->scopes;
    Str folder = path_parent(document->source->path);
    Str path = scopes_text(scopes, last);
    if (scopes_lexeme(scopes, last)->kind == SPAN_STRING) {
        path = str_slice(path, 1, path.len - 1);
        return str_starts_with(path, STR(".")) ? relative_module(tagged, folder, path) : path;
    }
    size_t dots = 0;
    path = (Str){0};
    uint32_t first = scopes_lexeme(scopes, last)->link;
    for (uint32_t at = first;
         at <= last && limits_allow(tagged->resolver, LIMIT_TAGGED_STEPS, at - first); at++) {
        if (scopes_lexeme(scopes, at)->kind == SPAN_NAME)
            path = path_join(&tagged->arena, path, scopes_text(scopes, at));
        else if (path.len == 0)
            dots += scopes_lexeme(scopes, at)->length;
    }
    for (size_t i = 1; i < dots; i++)
        folder = path_parent(folder);
    return dots > 0 ? relative_module(tagged, folder, path) : path;
}

Referent tagged_module_at(Tagged *tagged, TaggedFile *document, uint32_t at)
{
    Str path = module_path(tagged, document, at);
    TaggedFile *file = tagged_module_file(tagged, document, path);
    return (Referent){.document = file, .package = file ? (Str){0} : path};
}

/* Is this the file of the module that its folder stands for? */
static bool stands_for_folder(Str path)
{
    return str_list_has("__init__.py __init__.pyi mod.rs lib.rs main.rs", path_base(path));
}

TaggedFile *tagged_submodule(Tagged *tagged, const TaggedFile *parent, Str name)
{
    Str path = parent->source->path;
    TaggedFile *child = NULL;
    bool has_tree = document_has(parent, DIALECT_MODULE_TREE);
    if (has_tree && !stands_for_folder(path))
        child = tagged_module_file(tagged, parent,
                                   relative_module(tagged, str_before_last(path, '.'), name));
    if (!child && (has_tree || stands_for_folder(path)))
        child =
            tagged_module_file(tagged, parent, relative_module(tagged, path_parent(path), name));
    return child;
}

TaggedFile *tagged_outer_module(Tagged *tagged, TaggedFile *child, bool outermost)
{
    Str folder = path_parent(child->source->path);
    if (!outermost && stands_for_folder(child->source->path))
        folder = path_parent(folder);
    for (;; folder = path_parent(folder)) {
        TaggedFile *found = NULL;
        if (!outermost)
            found = tagged_module_file(tagged, child, relative_module(tagged, folder, STR(".")));
        if (!found)
            found = tagged_module_file(tagged, child, relative_module(tagged, folder, STR("lib")));
        if (!found)
            found = tagged_module_file(tagged, child, relative_module(tagged, folder, STR("main")));
        if (found || !outermost || folder.len <= 1)
            return found;
    }
}

TaggedFile *tagged_crate(Tagged *tagged, const TaggedFile *from, Str name)
{
    char *dashed = (char *)arena_str(&tagged->arena, name).ptr;
    for (char *mark = dashed; (mark = strchr(mark, '_'));)
        *mark = '-';
    Str paths[] = {arena_printf(&tagged->arena, "%.*s/src/lib", STR_ARG(name)),
                   arena_printf(&tagged->arena, "%s/src/lib", dashed),
                   arena_printf(&tagged->arena, "%.*s/lib", STR_ARG(name))};
    TaggedFile *root = NULL;
    for (size_t i = 0; i < COUNT_OF(paths) && !root; i++)
        root = tagged_module_file(tagged, from, paths[i]);
    return root;
}

unsigned tagged_package_fit(const Tagged *tagged, Str package, Str folder)
{
    if (str_starts_with(package, STR("./")))
        return str_equal(str_slice(package, 2, package.len), folder);
    Str rest = package;
    bool names_host = str_contains(str_take(&rest, '/'), STR("."));
    if (folder.len == 0)
        return str_equal(path_base(package), path_base(snapshot_root(tagged->snapshot))) ||
               (names_host && str_equal(path_base(package), str_after_last(rest, '/')) &&
                nearness_shared(rest, rest) <= 1);
    unsigned shared = 0;
    for (; package.len > 0 && str_equal(path_base(package), path_base(folder)); shared++) {
        package = str_before_last(package, '/');
        folder = str_before_last(folder, '/');
    }
    /* "errors" is not every folder of that name. */
    bool is_whole =
        package.len == 0 && (shared > 1 || str_list_has("src vendor java", path_base(folder)));
    return shared > 0 && (folder.len == 0 || is_whole || names_host)
               ? 2 * shared + (folder.len == 0)
               : 0;
}
