#include "tree/git.h"

#include "base/memory.h"
#include "base/path.h"
#include "tree/file.h"

#include <dirent.h>
#include <unistd.h>

#define LIST_FILES "ls-files", "-z", "--cached", "--others", "--exclude-standard"

static const char *const precautions[] = {
    "--no-pager", "--no-optional-locks", "-c", "core.fsmonitor=", "-c", "core.hooksPath=/dev/null",
};

static const char *const environment[] = {
    /* Left out unless the index is split. Git takes a missing index for an empty one. */
    "GIT_INDEX_FILE=/nonexistent/index",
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

Str git_find_top(Str folder)
{
    while (folder.len > 1 && !git_is_top(folder))
        folder = path_parent(folder);
    return folder;
}

bool git_is_within(Str folder)
{
    return git_is_top(git_find_top(folder));
}

/* `.git`, or in a submodule or a second work tree the folder that it names: `gitdir: ../x`. */
static Str find_repository(Arena *arena, Str folder)
{
    Str top = git_find_top(folder);
    Buffer text = {0};
    Str name = file_read(top, STR(".git"), &text, NULL)
                   ? str_trim(str_without_prefix(buffer_str(&text), STR("gitdir:")))
                   : STR(".git");
    Str repository = path_join(arena, top, name);
    vec_free(&text);
    return repository;
}

/* Whenever git reads a split index, it sets the time of the shared part. No option stops that. */
static bool has_split_index(Str folder)
{
    Arena arena = {0};
    DIR *entries = opendir(find_repository(&arena, folder).ptr);
    bool is_split = false;
    for (const struct dirent *entry; entries && !is_split && (entry = readdir(entries));)
        is_split = str_starts_with(str_of(entry->d_name), STR("sharedindex."));
    if (entries)
        closedir(entries);
    arena_free(&arena);
    return is_split;
}

typedef VEC(const char *) GitWords;

/* `settings` are `-c` and its value, in turn. */
static Command make_command(Arena *arena, Str folder, const GitWords *settings,
                            const char *const *arguments)
{
    GitWords words = {0};
    vec_push(&words, "git");
    vec_push(&words, "-C");
    vec_push(&words, arena_str(arena, folder).ptr);
    if (git_is_top(folder))
        vec_push(&words, "--work-tree=."); /* whatever core.worktree says */
    for (size_t i = 0; i < COUNT_OF(precautions); i++)
        vec_push(&words, precautions[i]);
    for (size_t i = 0; i < settings->len; i++)
        vec_push(&words, settings->items[i]);
    for (; *arguments; arguments++)
        vec_push(&words, *arguments);
    vec_push(&words, NULL);
    Command command = {.arguments = arena_copy(arena, words.items, words.len * sizeof(char *)),
                       .environment = environment + !has_split_index(folder)};
    vec_free(&words);
    return command;
}

bool git_run(Str folder, const char *const *arguments, Buffer *output, const Cancel *cancel,
             Error *error)
{
    Arena arena = {0};
    Command command = make_command(&arena, folder, &(GitWords){0}, arguments);
    bool done = process_run(&command, output, GIT_PATIENCE_MS, cancel, error);
    arena_free(&arena);
    return done;
}

/* No option turns filters off, so each of their settings is emptied. */
static bool empty_filters(Str folder, Arena *arena, GitWords *settings, const Cancel *cancel,
                          Error *error)
{
    Buffer names = {0};
    bool done = git_run(folder, (const char *[]){"config", "-z", "--name-only", "--list", NULL},
                        &names, cancel, error);
    for (Str rest = buffer_str(&names); done && rest.len > 0;) {
        Str name = str_take(&rest, '\0');
        if (!str_starts_with(name, STR("filter.")))
            continue;
        if (str_contains(name, STR("=")))
            done = error_set(error, "git's setting %.*s cannot be turned off", STR_ARG(name));
        vec_push(settings, "-c");
        vec_push(settings, arena_printf(arena, "%.*s=", STR_ARG(name)).ptr);
    }
    vec_free(&names);
    return done;
}

bool git_run_unfiltered(Str folder, const char *const *arguments, Buffer *output,
                        const Cancel *cancel, Error *error)
{
    Arena arena = {0};
    GitWords settings = {0};
    bool done = empty_filters(folder, &arena, &settings, cancel, error);
    Command command = make_command(&arena, folder, &settings, arguments);
    done = done && process_run(&command, output, GIT_PATIENCE_MS, cancel, error);
    vec_free(&settings);
    arena_free(&arena);
    return done;
}

bool git_stream(Str folder, const char *const *arguments, OutputTaker taker, const Cancel *cancel,
                Error *error)
{
    enum { DAY_MS = 24 * 60 * 60 * 1000 };
    Arena arena = {0};
    Buffer output = {0};
    Command command = make_command(&arena, folder, &(GitWords){0}, arguments);
    command.taker = taker;
    bool done = process_run(&command, &output, DAY_MS, cancel, error);
    vec_free(&output);
    arena_free(&arena);
    return done;
}

bool git_start(Str folder, const char *const *arguments, Process *process)
{
    Arena arena = {0};
    Command command = make_command(&arena, folder, &(GitWords){0}, arguments);
    bool is_started = process_start(process, &command, NULL);
    arena_free(&arena);
    return is_started;
}

/* In place of a split index, the last commit says which ignored files are tracked. There may be no
 * commit yet. */
bool git_list_files(Str folder, Buffer *output, const Cancel *cancel)
{
    static const char *const with_commit[] = {LIST_FILES, "--with-tree=HEAD", NULL};
    static const char *const with_index[] = {LIST_FILES, NULL};
    if (has_split_index(folder) && git_run(folder, with_commit, output, cancel, NULL))
        return true;
    output->len = 0;
    return git_run(folder, with_index, output, cancel, NULL);
}

bool git_ignores_folder(Str folder, Str path, const Cancel *cancel)
{
    Arena arena = {0};
    const char *arguments[] = {"check-ignore", "--quiet",
                               arena_printf(&arena, "./%.*s/", STR_ARG(path)).ptr, NULL};
    Buffer output = {0};
    bool is_ignored = git_run(folder, arguments, &output, cancel, NULL);
    vec_free(&output);
    arena_free(&arena);
    return is_ignored;
}
