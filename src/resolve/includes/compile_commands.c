#include "resolve/includes/compile_commands.h"

#include "base/path.h"

static const CompileCommands *commands_of(Viewpoint *view)
{
    Resolver *resolver = view->resolver;
    if (!resolver->commands)
        resolver->commands = compile_commands_open(snapshot_compile_cache(view->snapshot),
                                                   view->settings->compile_commands);
    return resolver->commands;
}

static bool has_build(Viewpoint *view)
{
    return compile_commands_summary(commands_of(view)).file_count > 0;
}

CompileOptions commands_options(Viewpoint *view, Str path)
{
    return compile_commands_options(commands_of(view), path);
}

bool commands_cover(Viewpoint *view, Str path)
{
    if (!has_build(view))
        return false;
    if (commands_options(view, path).is_compiled)
        return true;
    for (Str folder = path; folder.len > 0 && !str_equal(folder, STR("/"));) {
        folder = path_parent(folder);
        if (compile_commands_find_folder(commands_of(view), folder, SEARCH_QUOTE))
            return !language_is_unit(path);
    }
    return false;
}

static SearchKind first_kind_for(const Include *include)
{
    return include->flags & INCLUDE_ANGLED ? SEARCH_BRACKET : SEARCH_QUOTE;
}

MEMO(FileId, files_by_path, MEMO_LASTING);

/* Enters every file called `base_name` in `files_by_path`. One lookup in the index then serves all
 * search folders and all commands. */
static void note_files_named(Viewpoint *view, Str base_name)
{
    MEMO(bool, noted, MEMO_LASTING);
    if (memo_find(view, noted, str_hash(base_name, 0)))
        return;
    (void)memo_begin(view, noted, str_hash(base_name, 0));
    FileIds files = {0};
    snapshot_files_named(view->snapshot, base_name, &files);
    vec_each (FileId, id, &files)
        *memo_begin(view, files_by_path, str_hash(snapshot_file(view->snapshot, *id).path, 0)) =
            *id;
    vec_free(&files);
}

/* A header that names itself, as in `#include_next <stdio.h>`, means the one in a later folder. */
static FileId search(Viewpoint *view, IncludeOptions options, Str from, const Include *include)
{
    bool may_name_itself = path_ends_in(from, include->path);
    note_files_named(view, path_base(include->path));
    const FileId *found = NULL;
    for (size_t i = 0; i < options.folder_count && (!found || may_name_itself); i++) {
        if (options.folders[i].kind < first_kind_for(include))
            continue;
        Str path = path_join(view->scratch, options.folders[i].path, include->path);
        if (str_equal(path, from)) {
            found = NULL;
            may_name_itself = false;
        } else if (!found) {
            found = memo_find(view, files_by_path, str_hash(path, 0));
        }
    }
    return found ? *found : FILE_NONE;
}

/* The folder of the build in which `include` would find the file `id`, or NULL. */
static const SearchFolder *folder_leading_to(Viewpoint *view, FileId id, Str from,
                                             const Include *include)
{
    Str path = snapshot_file(view->snapshot, id).path;
    if (!path_ends_in(path, include->path) || str_equal(path, from))
        return NULL;
    Str folder = str_before_last(str_slice(path, 0, path.len - include->path.len), '/');
    return compile_commands_find_folder(commands_of(view), folder, first_kind_for(include));
}

FileId commands_find_include(Viewpoint *view, Str unit, Str from, const Include *include,
                             const FileIds *namesakes)
{
    if (namesakes->len == 0 || (unit.len > 0 && !commands_cover(view, unit)))
        return FILE_NONE;
    CompileOptions options = commands_options(view, unit);
    FileId best = options.is_compiled ? search(view, options.includes, from, include) : FILE_NONE;
    if (best != FILE_NONE || (options.is_compiled && str_equal(unit, from)) ||
        !commands_cover(view, from))
        return best;
    const SearchFolder *earliest = NULL;
    vec_each (const FileId, id, namesakes) {
        const SearchFolder *folder = folder_leading_to(view, *id, from, include);
        if (folder && (!earliest || folder < earliest)) {
            best = *id;
            earliest = folder;
        }
    }
    return best;
}

bool commands_include_varies(Viewpoint *view, Str from, const Include *include,
                             const FileIds *namesakes)
{
    if (!has_build(view))
        return false;
    size_t reachable = 0;
    vec_each (const FileId, id, namesakes)
        reachable += folder_leading_to(view, *id, from, include) != NULL;
    return reachable > commands_cover(view, from) ||
           (namesakes->len > 0 && str_starts_with(include->path, STR(".")));
}

void commands_forced_includes(Viewpoint *view, Str unit, FileIds *out)
{
    IncludeOptions options = commands_options(view, unit).includes;
    for (size_t i = 0; i < options.forced_count; i++) {
        FileId id = snapshot_find_file(view->snapshot, options.forced[i].path);
        if (id == FILE_NONE)
            id = search(view, options, unit, &(Include){.path = options.forced[i].written});
        if (id != FILE_NONE)
            vec_push(out, id);
    }
}
