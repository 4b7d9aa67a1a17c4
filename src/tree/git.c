#include "tree/git.h"

#include "base/memory.h"
#include "base/path.h"
#include "base/process.h"

#include <unistd.h>

enum { PATIENCE_MS = 120 * 1000 };

static const char *const precautions[] = {
    "--no-pager", "--no-optional-locks", "-c", "core.fsmonitor=", "-c", "core.hooksPath=/dev/null",
};

static const char *const environment[] = {
    /* A partial clone would fetch what it lacks, with a command of its own choosing. */
    "GIT_ALLOW_PROTOCOL=",
    "GIT_NO_LAZY_FETCH=1",
    /* These name some other repository when wend is run from a hook or an alias. */
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_COMMON_DIR",
    "GIT_OBJECT_DIRECTORY",
    NULL,
};

bool git_is_top(Str folder)
{
    Arena arena = {0};
    bool is_top = access(path_join(&arena, folder, STR(".git")).ptr, F_OK) == 0;
    arena_free(&arena);
    return is_top;
}

bool git_is_within(Str folder)
{
    while (folder.len > 1 && !git_is_top(folder))
        folder = path_parent(folder);
    return git_is_top(folder);
}

bool git_run(Str folder, const char *const *arguments, Buffer *output, const Cancel *cancel,
             Error *error)
{
    Arena arena = {0};
    VEC(const char *) words = {0};
    vec_push(&words, "git");
    vec_push(&words, "-C");
    vec_push(&words, arena_str(&arena, folder).ptr);
    if (git_is_top(folder))
        vec_push(&words, "--work-tree=."); /* whatever core.worktree says */
    for (size_t i = 0; i < COUNT_OF(precautions); i++)
        vec_push(&words, precautions[i]);
    for (; *arguments; arguments++)
        vec_push(&words, *arguments);
    vec_push(&words, NULL);
    Command command = {.arguments = words.items, .environment = environment};
    bool done = process_run(&command, output, PATIENCE_MS, cancel, error);
    vec_free(&words);
    arena_free(&arena);
    return done;
}
