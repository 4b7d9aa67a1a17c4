#include "tree/listing.h"

#include "base/path.h"
#include "tree/git.h"
#include "tree/survey.h"

/* Appends what git lists in `folder`, as paths in the tree, with their text in `arena`. */
static bool ask_git(const Tree *tree, Str folder, Arena *arena, Strs *paths, const Cancel *cancel)
{
    Buffer output = {0};
    bool answered = git_list_files(path_join(arena, tree->root, folder), &output, cancel);
    Str previous = {0};
    for (Str rest = buffer_str(&output); answered && rest.len > 0;) {
        Str path = str_take(&rest, '\0');
        /* A file with a conflict comes once for each side. */
        if (!str_equal(path, previous) && !path_is_absolute(path))
            vec_push(paths, path_join(arena, folder, path));
        previous = path;
    }
    vec_free(&output);
    return answered;
}

/* Is the start directory within `folder`, and ignored there? */
static bool ignores_start(const Survey *survey, Str folder, const Strs *listed, Arena *arena)
{
    const Tree *tree = survey->tree;
    Str start = path_below(tree->root, tree->start);
    if (start.len <= folder.len || !path_is_within(folder, start))
        return false;
    vec_each (const Str, path, listed)
        if (path_is_within(start, *path) || path_is_within(*path, start))
            return false;
    return git_ignores_folder(path_join(arena, tree->root, folder), path_below(folder, start),
                              survey->cancel);
}

static void list_folder(Survey *survey, Str folder)
{
    Listing *listing = survey->listing;
    size_t files_before = listing->files.len;
    Arena arena = {0};
    Strs paths = {0};
    Strs inner = {0};
    if (ask_git(survey->tree, folder, &arena, &paths, survey->cancel) &&
        !ignores_start(survey, folder, &paths, &arena))
        survey_paths(survey, &paths, &inner);
    vec_each (Str, submodule, &inner)
        if (submodule->len > folder.len &&
            git_is_top(path_join(&arena, survey->tree->root, *submodule)))
            list_folder(survey, *submodule);
    if (listing->files.len > files_before)
        listing->obeys_git = true;
    else
        survey_walk(survey, folder);
    vec_free(&inner);
    vec_free(&paths);
    arena_free(&arena);
}

bool listing_read(Listing *listing, const Tree *tree, const Cancel *cancel, Error *error)
{
    Survey survey;
    bool readable = survey_start(&survey, listing, tree, cancel, error);
    if (readable) {
        list_folder(&survey, STR(""));
        vec_each (Str, folder, &survey.also)
            survey_walk(&survey, *folder);
    }
    survey_end(&survey);
    return readable && (!cancel_requested(cancel) || error_set(error, "cancelled"));
}

/* Each entry is `100644 blob HASH`, a tab, the path and a NUL. A tree can be made to hold `..`. */
bool listing_read_commit(Listing *listing, Repository *repository, const ObjectId *commit,
                         const Cancel *cancel, Error *error)
{
    const char *arguments[] = {"ls-tree", "-r", "-z", commit->digits, NULL};
    Buffer output = {0};
    Arena arena = {0};
    bool done = git_run(repository_root(repository), arguments, &output, cancel, error);
    for (Str rest = buffer_str(&output); done && rest.len > 0;) {
        Str entry = str_take(&rest, '\0');
        Str mode = str_take(&entry, ' ');
        bool is_blob = str_equal(str_take(&entry, ' '), STR("blob"));
        Str blob = arena_str(&arena, str_take(&entry, '\t'));
        Str path = path_normalise(&arena, entry);
        if (!str_equal(mode, STR("120000")) && str_equal(path, entry) && !path_is_absolute(path) &&
            !path_is_within(STR(".."), path))
            vec_push(&listing->files, (ListedFile){.path = path,
                                                   .problem = is_blob ? NULL : "a submodule",
                                                   .blob = blob.ptr,
                                                   .stamp = str_hash(blob, 0) | 1});
    }
    vec_push(&listing->arenas, arena);
    vec_free(&output);
    return done || repository_explain(repository, error);
}

void listing_add_paths(Listing *listing, const Tree *tree, const Strs *paths)
{
    Survey survey;
    if (survey_start(&survey, listing, tree, NULL, NULL))
        survey_paths(&survey, paths, NULL);
    survey_end(&survey);
}

Map listing_by_path(const Listing *listing)
{
    Map by_path = {0};
    vec_each (ListedFile, file, &listing->files)
        map_put(&by_path, str_hash(file->path, 0), file);
    return by_path;
}

/* Every name in the tree. A walk that reads only names takes a quarter of the time that git would
 * need to list what it ignores, and runs while git lists the rest. */
typedef struct {
    const Tree *tree;
    const Cancel *cancel;
    Listing all;
} NameWalk;

static void *walk_names(void *argument)
{
    NameWalk *walk = argument;
    Survey survey;
    if (survey_start(&survey, &walk->all, walk->tree, walk->cancel, NULL)) {
        survey.names_only = true;
        survey_walk(&survey, STR(""));
    }
    survey_end(&survey);
    return NULL;
}

static bool is_ignored_folder(const NameWalk *walk, Arena *arena, Str path)
{
    Str folder = path_join(arena, walk->tree->root, path);
    return git_ignores_folder(path_parent(folder), path_base(folder), walk->cancel);
}

static void add_unlisted(Listing *listing, NameWalk *walk, Strs *ignored)
{
    Arena arena = {0};
    Map listed = listing_by_path(listing);
    vec_each (ListedFile, file, &walk->all.files) {
        if (map_get(&listed, str_hash(file->path, 0)))
            continue;
        if (!file->problem)
            vec_push(ignored, file->path);
        else if (file->is_folder && !is_ignored_folder(walk, &arena, file->path))
            vec_push(&listing->files, *file);
    }
    vec_each (Arena, names, &walk->all.arenas)
        vec_push(&listing->arenas, *names);
    walk->all.arenas.len = 0;
    map_free(&listed);
    arena_free(&arena);
}

bool listing_read_with_ignored(Listing *listing, const Tree *tree, Strs *ignored,
                               const Cancel *cancel, Error *error)
{
    NameWalk walk = {.tree = tree, .cancel = cancel};
    pthread_t thread;
    bool is_parallel = tree->settings->jobs > 1 && git_is_within(tree->root) &&
                       pool_start_thread(&thread, walk_names, &walk);
    bool done = listing_read(listing, tree, cancel, error);
    if (is_parallel)
        pthread_join(thread, NULL);
    else if (listing->obeys_git)
        walk_names(&walk);
    if (done && listing->obeys_git)
        add_unlisted(listing, &walk, ignored);
    listing_free(&walk.all);
    return done && (!cancel_requested(cancel) || error_set(error, "cancelled"));
}

void listing_free(Listing *listing)
{
    vec_each (Arena, arena, &listing->arenas)
        arena_free(arena);
    vec_free(&listing->arenas);
    vec_free(&listing->files);
}
