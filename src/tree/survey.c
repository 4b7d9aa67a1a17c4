#include "tree/survey.h"

#include "base/clock.h"
#include "base/file_io.h"
#include "base/memory.h"
#include "base/path.h"
#include "match/glob.h"
#include "tree/file.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { PATHS_PER_TASK = 512, CACHE_LINE_BYTES = 64 };

static const char *const unlisted_names[] = {".", "..", ".git", ".hg", ".svn", ".jj", ".repo"};

/* What one thread finds. */
typedef struct {
    Arena arena;
    ListedFiles files;
    Strs folders;
    char padding[CACHE_LINE_BYTES]; /* keeps the threads' cache lines apart */
} Finds;

typedef struct {
    const Survey *survey;
    Finds *finds; /* one for each thread */

    /* For a walk. */
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    Strs waiting_folders;
    unsigned walking_count;

    /* For a list. */
    const Strs *paths;
    atomic_size_t next_path;
} SurveyJob;

static bool is_within_any(const Strs *folders, Str path)
{
    vec_each (Str, folder, folders)
        if (path_is_within(*folder, path))
            return true;
    return false;
}

static int compare_text(const void *left, const void *right)
{
    return str_compare(*(const Str *)left, *(const Str *)right);
}

static void find_also_folders(Survey *survey)
{
    Strs real = {0};
    vec_each (const Str, folder, &survey->tree->settings->also) {
        Str path = path_real(&survey->arena, *folder, NULL);
        vec_push(&real, path.len > 0 ? path : path_normalise(&survey->arena, *folder));
    }
    vec_sort(&real, compare_text);
    vec_each (Str, folder, &real)
        if (!path_is_within(survey->tree->root, *folder) && !is_within_any(&survey->also, *folder))
            vec_push(&survey->also, *folder);
    vec_free(&real);
}

bool survey_start(Survey *survey, Listing *listing, const Tree *tree, const Cancel *cancel,
                  Error *error)
{
    *survey = (Survey){.tree = tree, .cancel = cancel, .listing = listing};
    find_also_folders(survey);
    if (tree->own_folder.len > 0)
        survey->own_folder =
            path_below(tree->root, path_real(&survey->arena, tree->own_folder, NULL));
    survey->root = open(tree->root.ptr, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return survey->root >= 0 || error_errno(error, "cannot read %s", tree->root.ptr);
}

void survey_end(Survey *survey)
{
    if (survey->root >= 0)
        close(survey->root);
    vec_free(&survey->also);
    arena_free(&survey->arena);
}

static bool is_left_out(const Survey *survey, Str path)
{
    vec_each (const Str, glob, &survey->tree->settings->exclude)
        if (glob_matches(*glob, path))
            return true;
    return (survey->own_folder.len > 0 && path_is_within(survey->own_folder, path)) ||
           path_is_within(survey->tree->root, path);
}

static bool is_unlisted(Str name)
{
    for (size_t i = 0; name.len > 0 && name.ptr[0] == '.' && i < COUNT_OF(unlisted_names); i++)
        if (str_equal(name, str_of(unlisted_names[i])))
            return true;
    return false;
}

static void add_problem(Finds *finds, Str path, const char *problem)
{
    Str lasting = arena_str(&finds->arena, str_of(problem));
    vec_push(&finds->files,
             (ListedFile){.path = path, .problem = lasting.ptr, .stamp = str_hash(lasting, 0) | 1});
}

/* What vanishes while it is being looked at is simply not there. */
static bool has_vanished(void)
{
    return errno == ENOENT || errno == ENOTDIR;
}

static void add_failure(Finds *finds, Str path)
{
    if (!has_vanished())
        add_problem(finds, path, strerror(errno));
}

static void add_link(const Survey *survey, Finds *finds, Str path)
{
    char *target = realpath(path_join(&finds->arena, survey->tree->root, path).ptr, NULL);
    if (!target)
        add_problem(finds, path, errno == ELOOP ? "a loop of links" : "a dangling link");
    else if (!path_is_within(survey->tree->root, str_of(target)) &&
             !is_within_any(&survey->also, str_of(target)))
        add_problem(finds, path, "a link out of the tree");
    free(target);
}

/* `path` is in the finds' arena, and ends in `name`, which is relative to the open `folder`. */
static void add_entry(const Survey *survey, Finds *finds, int folder, const char *name, Str path)
{
    struct stat status;
    if (fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        add_failure(finds, path);
    else if (S_ISDIR(status.st_mode))
        vec_push(&finds->folders, path);
    else if (S_ISLNK(status.st_mode))
        add_link(survey, finds, path);
    else if (!S_ISREG(status.st_mode))
        add_problem(finds, path, "not a regular file");
    else
        vec_push(&finds->files, (ListedFile){.path = path,
                                             .stamp = file_stamp(&status),
                                             .changed_ns = clock_changed_ns(&status),
                                             .size_bytes = (uint64_t)status.st_size});
}

static Str child_path(Arena *arena, Str folder, Str name)
{
    size_t start = folder.len + (folder.len > 0 && !str_equal(folder, STR("/")));
    char *path = arena_alloc(arena, start + name.len + 1);
    if (start > 0) {
        memcpy(path, folder.ptr, folder.len);
        path[start - 1] = '/';
    }
    memcpy(path + start, name.ptr, name.len);
    return (Str){path, start + name.len};
}

static void read_folder(const Survey *survey, Finds *finds, Str path)
{
    DIR *entries = file_io_open_folder(survey->root, path.len > 0 ? path.ptr : ".");
    if (!entries) {
        /* A folder that the settings name is missed, though one that a walk found may vanish. */
        bool is_named = path_is_absolute(path) && !is_within_any(&survey->also, path_parent(path));
        if (is_named || !has_vanished()) {
            add_problem(finds, path, strerror(errno));
            vec_last(&finds->files).is_folder = true;
        }
        return;
    }
    for (struct dirent *entry; (entry = readdir(entries));) {
        Str name = str_of(entry->d_name);
        if (is_unlisted(name))
            continue;
        Str child = child_path(&finds->arena, path, name);
        if (is_left_out(survey, child))
            continue;
        if (entry->d_type == DT_DIR)
            vec_push(&finds->folders, child);
        else if (entry->d_type == DT_REG && survey->names_only)
            vec_push(&finds->files, (ListedFile){.path = child});
        else
            add_entry(survey, finds, dirfd(entries), entry->d_name, child);
    }
    closedir(entries);
}

static void walk_folders(void *context, unsigned worker)
{
    SurveyJob *job = context;
    Finds *finds = &job->finds[worker];
    pthread_mutex_lock(&job->mutex);
    while (job->waiting_folders.len > 0 || job->walking_count > 0) {
        if (job->waiting_folders.len == 0) {
            pthread_cond_wait(&job->changed, &job->mutex);
            continue;
        }
        Str folder = job->waiting_folders.items[--job->waiting_folders.len];
        job->walking_count++;
        pthread_mutex_unlock(&job->mutex);
        if (!cancel_requested(job->survey->cancel))
            read_folder(job->survey, finds, folder);
        pthread_mutex_lock(&job->mutex);
        job->walking_count--;
        vec_each (Str, found, &finds->folders)
            vec_push(&job->waiting_folders, *found);
        finds->folders.len = 0;
        pthread_cond_broadcast(&job->changed);
    }
    pthread_mutex_unlock(&job->mutex);
}

/* The folders on the way to a path, kept open for the next, which is usually a neighbour. */
typedef struct {
    Str path;
    VEC(int) open; /* one for each component of `path`; -1 from the first that failed */
    int failure;
    Buffer name;
} Trail;

static void leave_folders(Trail *trail, Str folder)
{
    for (; trail->open.len > 0 && !path_is_within(trail->path, folder); trail->open.len--) {
        if (vec_last(&trail->open) >= 0)
            close(vec_last(&trail->open));
        trail->path = str_before_last(trail->path, '/');
    }
}

/* Opens `folder` one component at a time, so that neither a link nor a `..` in a hostile list can
 * lead out of the tree. Gives -1 and sets `errno` on failure. */
static int enter_folder(const Survey *survey, Trail *trail, Str folder)
{
    leave_folders(trail, folder);
    int current = trail->open.len > 0 ? vec_last(&trail->open) : survey->root;
    for (Str rest = path_below(trail->path, folder); rest.len > 0;) {
        Str name = str_take(&rest, '/');
        trail->name.len = 0;
        buffer_add(&trail->name, name);
        if (current >= 0) {
            errno = ENOENT;
            current = is_unlisted(name) ? -1
                                        : openat(current, buffer_str(&trail->name).ptr,
                                                 O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
            trail->failure = errno == ELOOP ? ENOENT : errno;
        }
        vec_push(&trail->open, current);
    }
    trail->path = folder;
    errno = trail->failure;
    return current;
}

static void check_path(const Survey *survey, Finds *finds, Trail *trail, Str listed)
{
    if (is_left_out(survey, listed) || is_unlisted(path_base(listed)))
        return;
    Str path = arena_str(&finds->arena, listed);
    if (path_is_absolute(path)) {
        if (is_within_any(&survey->also, path) &&
            str_equal(path_real(&finds->arena, path_parent(path), NULL), path_parent(path)))
            add_entry(survey, finds, AT_FDCWD, path.ptr, path);
        return;
    }
    int folder = enter_folder(survey, trail, path_parent(path));
    if (folder < 0)
        add_failure(finds, path);
    else
        add_entry(survey, finds, folder, path_base(path).ptr, path);
}

static void check_paths(void *context, unsigned worker)
{
    SurveyJob *job = context;
    Trail trail = {0};
    for (;;) {
        size_t first = atomic_fetch_add(&job->next_path, PATHS_PER_TASK);
        if (first >= job->paths->len || cancel_requested(job->survey->cancel))
            break;
        for (size_t i = first; i < first + PATHS_PER_TASK && i < job->paths->len; i++)
            check_path(job->survey, &job->finds[worker], &trail, job->paths->items[i]);
    }
    leave_folders(&trail, STR(""));
    vec_free(&trail.open);
    vec_free(&trail.name);
}

static void run(SurveyJob *job, size_t tasks, void (*work)(void *, unsigned), Strs *folders)
{
    Listing *listing = job->survey->listing;
    unsigned jobs = job->survey->tree->settings->jobs;
    unsigned workers = tasks < jobs ? (unsigned)tasks : jobs;
    job->finds = memory_new(workers, sizeof *job->finds);
    pool_run(workers, work, job);
    for (Finds *finds = job->finds; finds < job->finds + workers; finds++) {
        vec_push(&listing->arenas, finds->arena);
        vec_each (ListedFile, file, &finds->files)
            vec_push(&listing->files, *file);
        for (size_t i = 0; folders && i < finds->folders.len; i++)
            vec_push(folders, finds->folders.items[i]);
        vec_free(&finds->files);
        vec_free(&finds->folders);
    }
    free(job->finds);
}

void survey_walk(Survey *survey, Str folder)
{
    SurveyJob job = {
        .survey = survey, .mutex = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    Arena arena = {0};
    vec_push(&job.waiting_folders, arena_str(&arena, folder));
    vec_push(&survey->listing->arenas, arena);
    run(&job, SIZE_MAX, walk_folders, NULL);
    vec_free(&job.waiting_folders);
}

void survey_paths(Survey *survey, const Strs *paths, Strs *folders)
{
    SurveyJob job = {.survey = survey, .paths = paths};
    run(&job, paths->len / PATHS_PER_TASK + 1, check_paths, folders);
}
