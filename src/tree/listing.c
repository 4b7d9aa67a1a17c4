#include "tree/listing.h"

#include "base/path.h"
#include "tree/git.h"
#include "tree/survey.h"

static const char *const list_wanted[] = {"ls-files",           "-z", "--cached", "--others",
                                          "--exclude-standard", NULL};
static const char *const list_ignored[] = {"ls-files",           "-z", "--ignored", "--others",
                                           "--exclude-standard", NULL};

/* Appends what git lists in `folder`, as paths in the tree, with their text in `arena`. */
static bool ask_git(const Tree *tree, Str folder, const char *const *arguments, Arena *arena,
                    Strs *paths, const Cancel *cancel)
{
    Buffer output = {0};
    bool answered = git_run(path_join(arena, tree->root, folder), arguments, &output, cancel, NULL);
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
    Str question = arena_printf(arena, "./%.*s/", STR_ARG(path_below(folder, start)));
    const char *arguments[] = {"check-ignore", "--quiet", question.ptr, NULL};
    Buffer output = {0};
    bool ignored =
        git_run(path_join(arena, tree->root, folder), arguments, &output, survey->cancel, NULL);
    vec_free(&output);
    return ignored;
}

static void list_folder(Survey *survey, Str folder)
{
    Listing *listing = survey->listing;
    size_t files_before = listing->files.len;
    Arena arena = {0};
    Strs paths = {0};
    Strs inner = {0};
    if (ask_git(survey->tree, folder, list_wanted, &arena, &paths, survey->cancel) &&
        !ignores_start(survey, folder, &paths, &arena))
        survey_paths(survey, &paths, &inner);
    vec_each (Str, submodule, &inner)
        if (submodule->len > folder.len &&
            git_is_top(path_join(&arena, survey->tree->root, *submodule)))
            list_folder(survey, *submodule);
    if (listing->files.len > files_before)
        vec_push(&listing->work_trees, folder);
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

void listing_add_paths(Listing *listing, const Tree *tree, const Strs *paths)
{
    Survey survey;
    if (survey_start(&survey, listing, tree, NULL, NULL))
        survey_paths(&survey, paths, NULL);
    survey_end(&survey);
}

void listing_find_ignored(Listing *listing, const Tree *tree, Strs *paths, const Cancel *cancel)
{
    Arena arena = {0};
    vec_each (Str, folder, &listing->work_trees)
        ask_git(tree, *folder, list_ignored, &arena, paths, cancel);
    vec_push(&listing->arenas, arena);
}

void listing_free(Listing *listing)
{
    vec_each (Arena, arena, &listing->arenas)
        arena_free(arena);
    vec_free(&listing->arenas);
    vec_free(&listing->files);
    vec_free(&listing->work_trees);
}
