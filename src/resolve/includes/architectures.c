#include "resolve/includes/architectures.h"

#include "base/path.h"
#include "resolve/includes/compile_commands.h"
#include "resolve/includes/nearness.h"
#include "store/contents.h"

#include <strings.h>

static bool is_listed(const Strs *names, Str name)
{
    vec_each (Str, each, names)
        if (each->len == name.len && strncasecmp(each->ptr, name.ptr, name.len) == 0)
            return true;
    return false;
}

/* Does `folder` hold little but architectures? Then one that the settings lack is one too. */
static bool holds_architectures(Viewpoint *view, Str folder)
{
    enum { LEAST_FOR_UNKNOWN_NAMES = 7 };
    MEMO(bool, folders, MEMO_LASTING);
    bool *holds = memo_find(view, folders, str_hash(folder, 0));
    if (holds)
        return *holds;
    Strs names = {0};
    contents_list_folder(view->snapshot, folder, view->scratch, &names);
    size_t known = 0;
    vec_each (Str, name, &names)
        known += is_listed(&view->settings->architectures, *name);
    holds = memo_begin(view, folders, str_hash(folder, 0));
    *holds = known >= LEAST_FOR_UNKNOWN_NAMES && known > names.len - known;
    vec_free(&names);
    return *holds;
}

static Str find_architecture(Viewpoint *view, Str folder)
{
    for (Str rest = folder; rest.len;) {
        Str parent = str_slice(folder, 0, folder.len - rest.len);
        Str name = str_take(&rest, '/');
        if (is_listed(&view->settings->architectures, name) ||
            (parent.len && nearness_depth(parent) == 1 && holds_architectures(view, parent)))
            return name;
    }
    return (Str){0};
}

Str architectures_of_path(Viewpoint *view, Str path)
{
    MEMO(Str, names, MEMO_LASTING);
    Str folder = path_parent(path);
    uint64_t key = str_hash(folder, 0);
    Str *name = memo_find(view, names, key);
    if (!name) {
        name = memo_begin(view, names, key);
        *name = arena_str(&view->resolver->lasting, find_architecture(view, folder));
    }
    return *name;
}

Str architectures_strip(Viewpoint *view, Str path)
{
    Str name = architectures_of_path(view, path);
    for (Str rest = path; name.len && rest.len;) {
        Str above = path_parent(path_parent(str_slice(path, 0, path.len - rest.len)));
        if (str_equal(str_take(&rest, '/'), name))
            return path_join(view->scratch, above, rest);
    }
    return path;
}

/* The one that the include folders of the compile commands are named for, or empty. */
static Str of_build(Viewpoint *view)
{
    MEMO(Str, built, MEMO_LASTING);
    Str *name = memo_find(view, built, 0);
    if (name)
        return *name;
    name = memo_begin(view, built, 0);
    IncludeOptions options = commands_options(view, STR("")).includes;
    for (size_t i = 0; i < options.folder_count && name->len == 0; i++) {
        Str folder = options.folders[i].path;
        /* It is asked of a file, so any name will do. */
        if (!path_is_absolute(folder))
            *name = architectures_of_path(view, path_join(view->scratch, folder, STR("a")));
    }
    return *name;
}

/* The configuration's machine, unless the viewer lies in another's `folder`. */
static const Machine *chosen_for(Viewpoint *view, Str folder)
{
    const Configuration *configuration = view->resolver->configuration;
    const Machine *machine = configuration ? configuration->machine : NULL;
    return machine && (folder.len == 0 || str_list_has(machine->folders, folder)) ? machine : NULL;
}

const Machine *architectures_machine(Viewpoint *view)
{
    Str folder = architectures_of_path(view, viewpoint_path(view));
    if (chosen_for(view, folder))
        return chosen_for(view, folder);
    const Strs *own = &view->settings->architecture;
    Str name = folder.len ? folder : of_build(view);
    return machines_named(own->len && (!name.len || is_listed(own, name)) ? own->items[0] : name);
}

int architectures_fit_for(Viewpoint *view, Str viewer, Str path)
{
    Str name = architectures_of_path(view, path);
    if (name.len == 0)
        return 0;
    Str wanted = architectures_of_path(view, viewer);
    const Machine *chosen = chosen_for(view, wanted);
    if (chosen)
        return str_list_has(chosen->folders, name) || str_equal(name, wanted) ? 1 : -1;
    if (wanted.len == 0)
        wanted = of_build(view);
    const Strs *own = &view->settings->architecture;
    bool fits =
        wanted.len && !is_listed(own, wanted) ? str_equal(name, wanted) : is_listed(own, name);
    return fits ? 1 : -1;
}
