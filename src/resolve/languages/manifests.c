#include "resolve/languages/manifests.h"

#include "base/path.h"

typedef void ManifestReader(Tagged *tagged, Str folder, Str text, NamedModules *out);

static Str text_of(Tagged *tagged, Str path)
{
    File *file = snapshot_find_file(tagged->snapshot, path) == FILE_NONE
                     ? NULL
                     : file_open(tagged->resolver, path, NULL);
    return file ? file->source.text : (Str){0};
}

/* What stands between the first two quotes. */
static Str quoted(Str text)
{
    str_take(&text, '"');
    return str_take(&text, '"');
}

static Str take_word(Str *line)
{
    *line = str_trim(*line);
    size_t length = 0;
    while (length < line->len && !str_is_one_of(line->ptr[length], " \t="))
        length++;
    Str word = str_slice(*line, 0, length);
    *line = str_trim(str_from(*line, length));
    return word;
}

static void add_module(Tagged *tagged, Str name, Str folder, Str path, NamedModules *out)
{
    Arena *lasting = &tagged->resolver->lasting;
    if (name.len > 0)
        vec_push(out, (NamedModule){arena_str(lasting, name), path_join(lasting, folder, path)});
}

/* `module example.org/app`, and `replace example.org/lib => ./lib` */
static void read_go_mod(Tagged *tagged, Str folder, Str text, NamedModules *out)
{
    while (text.len > 0) {
        Str line = str_take(&text, '\n');
        Str word = take_word(&line);
        if (str_equal(word, STR("module"))) {
            Str name = take_word(&line);
            add_module(tagged, str_contains(name, STR("\"")) ? quoted(name) : name, folder,
                       STR("."), out);
        } else if (str_contains(line, STR("=> ."))) {
            word = str_equal(word, STR("replace")) ? take_word(&line) : word;
            str_take(&line, '>');
            add_module(tagged, word, folder, take_word(&line), out);
        }
    }
}

static void read_cargo_toml(Tagged *tagged, Str folder, Str text, NamedModules *out)
{
    Str section = {0};
    Str name = {0};
    Str root = STR("src/lib.rs");
    while (text.len > 0) {
        Str line = str_take(&text, '\n');
        Str key = take_word(&line);
        bool is_library = str_equal(section, STR("[lib]"));
        if (str_starts_with(key, STR("[")))
            section = key;
        else if (str_equal(key, STR("name")) &&
                 (is_library || (str_equal(section, STR("[package]")) && !name.len)))
            name = quoted(line);
        else if (str_equal(key, STR("path")) && is_library)
            root = quoted(line);
    }
    char *spelled = (char *)arena_str(&tagged->arena, name).ptr;
    for (char *dash = spelled; (dash = strchr(dash, '-'));)
        *dash = '_';
    add_module(tagged, str_of(spelled), folder, root, out);
}

/* The string after the first `"key":`. */
static Str json_string(Str text, Str key)
{
    for (size_t at = str_find_name(text, key, 0); at < text.len;
         at = str_find_name(text, key, at + 1)) {
        Str rest = str_trim(str_without_prefix(str_from(text, at + key.len), STR("\"")));
        if (at > 0 && text.ptr[at - 1] == '"' && str_starts_with(rest, STR(":")))
            return quoted(rest);
    }
    return (Str){0};
}

static void read_package_json(Tagged *tagged, Str folder, Str text, NamedModules *out)
{
    add_module(tagged, json_string(text, STR("name")), folder, STR("."), out);
}

static int compare_modules(const void *left, const void *right)
{
    const NamedModule *a = left;
    const NamedModule *b = right;
    int order = str_compare(a->path, b->path);
    return order ? order : str_compare(a->name, b->name);
}

static NamedModules read_all(Tagged *tagged, Str base_name, ManifestReader *read)
{
    MEMO(NamedModules, manifests, MEMO_LASTING);
    Viewpoint *view = tagged_view(tagged);
    NamedModules *kept = memo_find(view, manifests, str_hash(base_name, 0));
    if (kept)
        return *kept;
    kept = memo_begin(view, manifests, str_hash(base_name, 0));
    FileIds files = {0};
    NamedModules all = {0};
    snapshot_files_named(tagged->snapshot, base_name, &files);
    vec_each (const FileId, file, &files) {
        Str path = snapshot_file(tagged->snapshot, *file).path;
        read(tagged, path_parent(path), text_of(tagged, path), &all);
    }
    vec_sort(&all, compare_modules);
    if (all.len > 0)
        kept->items =
            arena_copy(&tagged->resolver->lasting, all.items, all.len * sizeof *all.items);
    kept->len = all.len;
    vec_free(&all);
    vec_free(&files);
    return *kept;
}

NamedModules tagged_go_modules(Tagged *tagged)
{
    return read_all(tagged, STR("go.mod"), read_go_mod);
}

NamedModules tagged_crates(Tagged *tagged)
{
    return read_all(tagged, STR("Cargo.toml"), read_cargo_toml);
}

NamedModules tagged_npm_packages(Tagged *tagged)
{
    return read_all(tagged, STR("package.json"), read_package_json);
}

bool tagged_is_npm_dependency(Tagged *tagged, const TaggedFile *from, Str name)
{
    Str key = arena_printf(&tagged->arena, "\"%.*s\":", STR_ARG(name));
    for (Str folder = path_parent(from->source->path);; folder = path_parent(folder)) {
        if (str_contains(text_of(tagged, path_join(&tagged->arena, folder, STR("package.json"))),
                         key))
            return true;
        if (folder.len <= 1 && !(folder.len == 1 && folder.ptr[0] != '/'))
            return false;
    }
}

static Str unquoted(const Scopes *scopes, uint32_t at)
{
    Str text = scopes_text(scopes, at);
    return str_slice(text, 1, text.len - 1);
}

/* The lexeme where the value of the first such key begins, or 0. */
static uint32_t value_of(const Scopes *json, const char *key)
{
    for (uint32_t at = 1; at < json->lexemes.len; at++) {
        if (scopes_is(json, at, key) && scopes_is(json, at + 1, ":"))
            return at + 2;
    }
    return 0;
}

/* `"~app/" "*": ["src/" "*"]`, each in one string, maps `~app/a` to `src/a`. */
static void map_paths(Tagged *tagged, const Scopes *json, uint32_t paths, Str base, Str import,
                      Strs *out)
{
    for (uint32_t at = paths + 1; at < scopes_lexeme(json, paths)->link;
         at = terms_item_end(json, at) + 1) {
        Str suffix = unquoted(json, at);
        bool has_star = str_contains(suffix, STR("*"));
        Str prefix = str_take(&suffix, '*');
        if (has_star ? !str_starts_with(import, prefix) || !str_ends_with(import, suffix)
                     : !str_equal(import, prefix))
            continue;
        Str middle = str_slice(import, prefix.len, import.len - suffix.len);
        for (uint32_t each = at + 3; each < scopes_lexeme(json, at + 2)->link; each += 2) {
            Str tail = unquoted(json, each);
            Str head = str_take(&tail, '*');
            Str path = arena_printf(&tagged->arena, "%.*s%.*s%.*s", STR_ARG(head), STR_ARG(middle),
                                    STR_ARG(tail));
            vec_push(out, path_join(&tagged->arena, base, path));
        }
    }
}

/* Such a file may have comments and trailing commas, so it is read as a script. Returns the path of
 * the file that it extends, or nothing. */
static Str read_tsconfig(Tagged *tagged, const Language *language, Str path, Str import, Strs *out)
{
    Scopes json = {0};
    scopes_read(&json, language, text_of(tagged, path), NULL);
    Str folder = path_parent(path);
    uint32_t base_url = value_of(&json, "\"baseUrl\"");
    Str base = base_url ? path_join(&tagged->arena, folder, unquoted(&json, base_url)) : folder;
    uint32_t paths = value_of(&json, "\"paths\"");
    if (scopes_lexeme(&json, paths)->opens)
        map_paths(tagged, &json, paths, base, import, out);
    if (base_url)
        vec_push(out, path_join(&tagged->arena, base, import));
    Str extends = unquoted(&json, value_of(&json, "\"extends\""));
    scopes_free(&json);
    if (!str_starts_with(extends, STR(".")))
        return (Str){0};
    Str next = path_join(&tagged->arena, folder, extends);
    return str_ends_with(next, STR(".json")) ? next
                                             : arena_printf(&tagged->arena, "%s.json", next.ptr);
}

void tagged_mapped_paths(Tagged *tagged, const TaggedFile *from, Str import, Strs *out)
{
    Str path = {0};
    for (Str folder = from->source->path;
         path.len == 0 && folder.len > 0 && !str_equal(folder, STR("/"));) {
        folder = path_parent(folder);
        for (Str names = STR("tsconfig.json jsconfig.json"); names.len > 0 && path.len == 0;) {
            path = path_join(&tagged->arena, folder, str_take(&names, ' '));
            path.len = snapshot_find_file(tagged->snapshot, path) == FILE_NONE ? 0 : path.len;
        }
    }
    for (size_t count = 1;
         path.len > 0 && limits_allow(tagged->resolver, LIMIT_EXTENDED_SETTINGS, count); count++)
        path = read_tsconfig(tagged, from->source->language, path, import, out);
}
