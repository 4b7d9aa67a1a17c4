#include "resolve/languages/modules.h"

#include "base/memory.h"
#include "base/path.h"
#include "resolve/includes/nearness.h"
#include "resolve/languages/manifests.h"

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

/* `name` of `name/part`, or `@scope/name` of `@scope/name/part`. */
static Str npm_package_of(Str path)
{
    Str rest = path;
    if (str_starts_with(str_take(&rest, '/'), STR("@")))
        str_take(&rest, '/');
    return str_slice(path, 0, rest.len > 0 ? path.len - rest.len - 1 : path.len);
}

static bool is_npm_package(Tagged *tagged, const TaggedFile *from, Str path)
{
    return str_starts_with(path, STR("node:")) ||
           str_list_has("assert buffer child_process crypto events fs http https net os path "
                        "stream url util zlib",
                        npm_package_of(path)) ||
           tagged_is_npm_dependency(tagged, from, npm_package_of(path));
}

/* Where tsconfig.json or a package of the workspace puts a script's module. */
static FileId configured_file(Tagged *tagged, const TaggedFile *from, Str path)
{
    Strs stems = {0};
    tagged_mapped_paths(tagged, from, path, &stems);
    Str name = npm_package_of(path);
    NamedModules packages = tagged_npm_packages(tagged);
    vec_each (const NamedModule, package, &packages) {
        if (!str_equal(package->name, name))
            continue;
        Str part = str_from(path, name.len + 1);
        vec_push(&stems, path_join(&tagged->arena,
                                   path_join(&tagged->arena, package->path, STR("src")), part));
        vec_push(&stems, path_join(&tagged->arena, package->path, part));
    }
    FileId file = FILE_NONE;
    for (size_t i = 0; i < stems.len && file == FILE_NONE; i++) {
        file = file_at(tagged, from, stems.items[i]);
        if (file == FILE_NONE && str_ends_with(stems.items[i], STR(".js")))
            file = file_at(tagged, from, str_before_last(stems.items[i], '.'));
    }
    vec_free(&stems);
    return file;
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
    if (from->scopes.dialect == &dialect_script) {
        LimitMark mark = limits_mark(tagged->resolver);
        FileId file = configured_file(tagged, from, path);
        if (file != FILE_NONE || limits_since(tagged->resolver, mark) ||
            is_npm_package(tagged, from, path))
            return file;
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

static FileId module_file_id(Tagged *tagged, const TaggedFile *from, Str path)
{
    MEMO(FileId, modules, MEMO_LASTING);
    Viewpoint *view = tagged_view(tagged);
    uint64_t key = memo_key(from->scopes.dialect, NULL,
                            str_hash(path, str_hash(path_parent(from->source->path), 0)));
    FileId *file = memo_find(view, modules, key);
    if (!file) {
        file = memo_begin(view, modules, key);
        *file = find_module(tagged, from, path);
        memo_note_limits(view, file);
    }
    return *file;
}

TaggedFile *tagged_module_file(Tagged *tagged, const TaggedFile *from, Str path)
{
    FileId file = module_file_id(tagged, from, path);
    return file == FILE_NONE ? NULL
                             : tagged_open(tagged, snapshot_file(tagged->snapshot, file).path);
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

bool tagged_module_is_among(Tagged *tagged, const TaggedFile *document, uint32_t at, NamedTags tags)
{
    FileId file = module_file_id(tagged, document, module_path(tagged, document, at));
    for (size_t i = 0; i < tags.len; i++) {
        if (tags.items[i].file == file)
            return true;
    }
    return false;
}

Referent tagged_module_at(Tagged *tagged, TaggedFile *document, uint32_t at)
{
    Str path = module_path(tagged, document, at);
    Referent module = {.document = tagged_module_file(tagged, document, path)};
    if (!module.document && path.len > 0 &&
        (document_has(document, DIALECT_CLOSED) || is_npm_package(tagged, document, path)))
        module.foreign = tagged_new_type(
            tagged, (Inferred){INFERRED_FOREIGN, .document = document, .name = path_base(path),
                               .path = document_has(document, DIALECT_CLOSED) ? path : (Str){0}});
    return module;
}

bool tagged_stands_for_folder(Str path)
{
    return str_list_has("__init__.py __init__.pyi mod.rs lib.rs main.rs", path_base(path)) ||
           str_starts_with(path_base(path), STR("index."));
}

static TaggedFile *file_in(Tagged *tagged, const TaggedFile *from, Str folder, Str name)
{
    return tagged_module_file(tagged, from, relative_module(tagged, folder, name));
}

TaggedFile *tagged_package_module(Tagged *tagged, const TaggedFile *parent, Str name)
{
    Str path = parent->source->path;
    return str_starts_with(path_base(path), STR("__init__."))
               ? file_in(tagged, parent, path_parent(path), name)
               : NULL;
}

/* The string of a `#[path = "a.rs"]` before the `mod` at `keyword`, or nothing. */
static Str written_path(const Scopes *scopes, uint32_t keyword)
{
    uint32_t at = keyword - 1;
    at = scopes_is(scopes, at, ")") ? scopes_lexeme(scopes, at)->link - 1 : at;
    for (at -= scopes_is(scopes, at, "pub");
         scopes_lexeme(scopes, at)->closes && scopes_is(scopes, at, "]");
         at = scopes_lexeme(scopes, at)->link - 2) {
        Str string = scopes_text(scopes, at - 1);
        if (scopes_is(scopes, at - 3, "path") && scopes_is(scopes, at - 4, "["))
            return str_slice(string, 1, string.len - 1);
    }
    return (Str){0};
}

TaggedFile *tagged_submodule(Tagged *tagged, const TaggedFile *parent, const NameBinding *module)
{
    const Scopes *scopes = &parent->scopes;
    Str path = parent->source->path;
    Str name = written_path(scopes, module->lexeme - 1);
    if (name.len > 0)
        return file_in(tagged, parent, path_parent(path), name);
    name = module->name;
    for (uint32_t region = scopes_region_around(scopes, module->region, REGION_MODULE); region;
         region = scopes_region_around(scopes, scopes->regions.items[region].parent, REGION_MODULE))
        name = path_join(&tagged->arena, scopes_binding_of_region(scopes, region)->name, name);
    TaggedFile *child = tagged_stands_for_folder(path)
                            ? NULL
                            : file_in(tagged, parent, str_before_last(path, '.'), name);
    return child ? child : file_in(tagged, parent, path_parent(path), name);
}

static bool declares_module(const TaggedFile *parent, Str name)
{
    for (NamedBindings each = document_named(parent, name); scopes_next_named(&each);) {
        if (each.binding->flags & BINDING_MODULE_FILE)
            return true;
    }
    return false;
}

/* It is the file beside it that says `mod name;`. Failing that, it is the first that could. */
TaggedFile *tagged_outer_module(Tagged *tagged, TaggedFile *child)
{
    Str path = child->source->path;
    if (str_list_has("lib.rs main.rs build.rs", path_base(path)))
        return NULL;
    path = tagged_stands_for_folder(path) ? path_parent(path) : str_before_last(path, '.');
    Str folder = path_parent(path);
    TaggedFile *first = NULL;
    for (Str stems = STR(". lib main"); stems.len > 0;) {
        TaggedFile *parent = file_in(tagged, child, folder, str_take(&stems, ' '));
        if (parent != child && declares_module(parent, path_base(path)))
            return parent;
        first = first || parent == child ? first : parent;
    }
    return str_list_has("tests examples benches bin", path_base(folder)) ? NULL : first;
}

TaggedFile *tagged_crate_root(Tagged *tagged, TaggedFile *child)
{
    /* A crate's own files need not all be read: its root is the nearest, unless there are two. */
    for (Str folder = path_parent(child->source->path);; folder = path_parent(folder)) {
        TaggedFile *library = file_in(tagged, child, folder, STR("lib"));
        TaggedFile *program = file_in(tagged, child, folder, STR("main"));
        if (!library != !program)
            return library ? library : program;
        if (library || folder.len == 0 || str_equal(folder, STR("/")) ||
            (str_list_has("tests examples benches bin", path_base(folder)) &&
             !file_in(tagged, child, folder, STR("."))))
            break;
    }
    TaggedFile *outer;
    for (size_t count = 1; (outer = tagged_outer_module(tagged, child)); count++) {
        if (!limits_allow(tagged->resolver, LIMIT_OUTER_MODULES, count))
            return NULL;
        child = outer;
    }
    return child;
}

TaggedFile *tagged_crate(Tagged *tagged, const TaggedFile *from, Str name)
{
    NamedModules crates = tagged_crates(tagged);
    const NamedModule *best = NULL;
    vec_each (const NamedModule, crate, &crates) {
        if (str_equal(crate->name, name) &&
            (!best || nearness_shared(crate->path, from->source->path) >
                          nearness_shared(best->path, from->source->path)))
            best = crate;
    }
    if (crates.len > 0)
        return best ? file_in(tagged, from, (Str){0}, best->path) : NULL;
    TaggedFile *root = tagged_module_file(
        tagged, from, arena_printf(&tagged->arena, "%.*s/src/lib", STR_ARG(name)));
    return root ? root
                : tagged_module_file(tagged, from,
                                     arena_printf(&tagged->arena, "%.*s/lib", STR_ARG(name)));
}

/* By how their ends agree, where nothing says what the tree is called. */
static unsigned fit_by_name(const Tagged *tagged, Str package, Str folder)
{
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

unsigned tagged_package_fit(Tagged *tagged, const TaggedFile *from, Str package, Str folder)
{
    if (str_starts_with(package, STR("./")))
        return str_equal(str_from(package, 2), folder);
    NamedModules modules = document_has(from, DIALECT_UNNAMED_INTERFACES)
                               ? tagged_go_modules(tagged)
                               : (NamedModules){0};
    bool is_in_module = false;
    vec_each (const NamedModule, module, &modules) {
        is_in_module = is_in_module || path_is_within(module->path, from->source->path);
        if (path_is_within(module->name, package) && path_is_within(module->path, folder) &&
            str_equal(path_below(module->name, package), path_below(module->path, folder)))
            return UINT16_MAX;
    }
    /* A module finds other packages under their whole paths, as in `vendor/` and Go's own `src/`.
     */
    return !is_in_module || path_ends_in(folder, package) ? fit_by_name(tagged, package, folder)
                                                          : 0;
}
