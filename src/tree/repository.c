#include "tree/repository.h"

#include "base/memory.h"
#include "tree/file.h"
#include "tree/git.h"

#define LIST_NAMES \
    "for-each-ref", "--sort=-creatordate", "--format=%(refname:short) since: %(subject)", "--count"

struct Repository {
    atomic_uint references;
    Arena arena;
    Str root;
    pthread_mutex_t lock; /* guards the rest */
    VEC(Process) idle;    /* each a `git cat-file --batch` */
    Error gaps;           /* how the clone is incomplete, once `has_asked_gaps` */
    bool has_asked_gaps;
};

typedef enum {
    LOOKUP_FOUND,
    LOOKUP_MISSING,
    LOOKUP_TOO_LARGE,
    LOOKUP_FAILED, /* git did not start or did not answer, or the wait was cancelled */
} ObjectLookup;

typedef struct {
    ObjectId id;
    bool is_blob;
    bool is_commit;
} ObjectHead;

ObjectId object_id_of(Str digits)
{
    ObjectId id = {0};
    if (digits.len > 0 && digits.len <= OBJECT_DIGITS_MAX)
        memcpy(id.digits, digits.ptr, digits.len);
    return id;
}

Repository *repository_new(Str root)
{
    Repository *repository = memory_new(1, sizeof *repository);
    repository->root = arena_str(&repository->arena, root);
    pthread_mutex_init(&repository->lock, NULL);
    return repository_retain(repository);
}

Repository *repository_retain(Repository *repository)
{
    atomic_fetch_add(&repository->references, 1);
    return repository;
}

void repository_release(Repository *repository)
{
    if (!repository || atomic_fetch_sub(&repository->references, 1) > 1)
        return;
    vec_each (Process, reader, &repository->idle)
        process_finish(reader, true);
    vec_free(&repository->idle);
    pthread_mutex_destroy(&repository->lock);
    arena_free(&repository->arena);
    free(repository);
}

Str repository_root(const Repository *repository)
{
    return repository->root;
}

static bool take_reader(Repository *repository, Process *reader)
{
    pthread_mutex_lock(&repository->lock);
    bool has_idle = repository->idle.len > 0;
    if (has_idle)
        *reader = repository->idle.items[--repository->idle.len];
    pthread_mutex_unlock(&repository->lock);
    return has_idle ||
           git_start(repository->root, (const char *[]){"cat-file", "--batch", NULL}, reader);
}

static bool read_more(const Process *reader, Buffer *text, const Cancel *cancel)
{
    ProcessEvent event = PROCESS_SILENT;
    for (int ms = 0; event == PROCESS_SILENT && ms < GIT_PATIENCE_MS && !cancel_requested(cancel);
         ms += CANCEL_POLL_MS)
        event = process_read(reader, text, CANCEL_POLL_MS);
    return event == PROCESS_OUTPUT;
}

/* The answer is `HASH TYPE SIZE`, LF, the object and LF; or `NAME missing` and LF. */
static ObjectLookup read_answer(const Process *reader, ObjectHead *head, Buffer *text,
                                const Cancel *cancel)
{
    while (str_line_end(buffer_str(text), 0) == text->len)
        if (!read_more(reader, text, cancel))
            return LOOKUP_FAILED;
    size_t start = str_line_end(buffer_str(text), 0) + 1;
    Str line = str_slice(buffer_str(text), 0, start - 1);
    if (line.len == 0 || !str_is_one_of(line.ptr[line.len - 1], "0123456789"))
        return LOOKUP_MISSING;
    head->id = object_id_of(str_take(&line, ' '));
    Str type = str_take(&line, ' ');
    head->is_blob = str_equal(type, STR("blob"));
    head->is_commit = str_equal(type, STR("commit"));
    size_t size = line.len ? strtoull(line.ptr, NULL, 10) : 0;
    if (size > (size_t)FILE_MAX_MEGABYTES * MEGABYTE)
        return LOOKUP_TOO_LARGE;
    while (text->len <= start + size)
        if (!read_more(reader, text, cancel))
            return LOOKUP_FAILED;
    memmove(text->items, text->items + start, size);
    text->len = size;
    return LOOKUP_FOUND;
}

static ObjectLookup look_up(Repository *repository, Str name, ObjectHead *head, Buffer *text,
                            const Cancel *cancel)
{
    text->len = 0;
    if (name.len == 0 || memchr(name.ptr, '\n', name.len) || memchr(name.ptr, '\0', name.len) ||
        str_ends_with(name, STR("\r")))
        return LOOKUP_MISSING;
    Process reader;
    if (!take_reader(repository, &reader))
        return LOOKUP_FAILED;
    buffer_printf(text, "%.*s\n", STR_ARG(name));
    bool is_asked = process_write(&reader, buffer_str(text));
    text->len = 0;
    ObjectLookup result = is_asked ? read_answer(&reader, head, text, cancel) : LOOKUP_FAILED;
    if (result != LOOKUP_FOUND)
        text->len = 0;
    if (result == LOOKUP_FAILED || result == LOOKUP_TOO_LARGE) {
        process_finish(&reader, true);
    } else {
        pthread_mutex_lock(&repository->lock);
        vec_push(&repository->idle, reader);
        pthread_mutex_unlock(&repository->lock);
    }
    return result;
}

static bool answers(const Repository *repository, const char *const *arguments, Str wanted)
{
    Buffer output = {0};
    bool is_so = git_run(repository->root, arguments, &output, NULL, NULL) &&
                 str_contains(buffer_str(&output), wanted);
    vec_free(&output);
    return is_so;
}

bool repository_is_shallow(Repository *repository)
{
    return answers(repository, (const char *[]){"rev-parse", "--is-shallow-repository", NULL},
                   STR("true"));
}

static bool is_partial(const Repository *repository)
{
    const char *keys = "^(remote\\..*\\.promisor|extensions\\.partialclone)$";
    return answers(repository, (const char *[]){"config", "--get-regexp", keys, NULL}, STR("."));
}

bool repository_explain(Repository *repository, Error *error)
{
    if (!error)
        return false;
    pthread_mutex_lock(&repository->lock);
    if (!repository->has_asked_gaps)
        error_set(&repository->gaps, "%s%s",
                  repository_is_shallow(repository) ? "; this is a shallow clone" : "",
                  is_partial(repository) ? "; this is a partial clone, and wend fetches nothing"
                                         : "");
    repository->has_asked_gaps = true;
    pthread_mutex_unlock(&repository->lock);
    Error cause = *error;
    return error_set(error, "%s%s", cause.message, repository->gaps.message);
}

/* `absence` is the message for an object that a sound repository lacks. */
static bool fail(Repository *repository, ObjectLookup result, const Error *absence,
                 const Cancel *cancel, Error *error)
{
    if (!error || cancel_requested(cancel))
        return error_set(error, "cancelled");
    if (result == LOOKUP_TOO_LARGE)
        return error_set(error, "larger than %d MB", FILE_MAX_MEGABYTES);
    if (result == LOOKUP_FAILED && !git_is_within(repository->root))
        return error_set(error, "%s is not in a git repository", repository->root.ptr);
    Buffer output = {0};
    bool is_sound = result != LOOKUP_FAILED ||
                    git_run(repository->root, (const char *[]){"rev-parse", "--git-dir", NULL},
                            &output, NULL, error);
    vec_free(&output);
    if (!is_sound)
        return false;
    *error = *absence;
    return repository_explain(repository, error);
}

bool repository_find_commit(Repository *repository, Str name, ObjectId *commit,
                            const Cancel *cancel, Error *error)
{
    Buffer text = {0};
    ObjectHead head = {0};
    ObjectLookup result = look_up(repository, name, &head, &text, cancel);
    if (result == LOOKUP_FOUND && !head.is_commit) {
        Error peeled; /* a tag's commit */
        error_set(&peeled, "%s^{commit}", head.id.digits);
        result = look_up(repository, str_of(peeled.message), &head, &text, cancel);
    }
    vec_free(&text);
    *commit = result == LOOKUP_FOUND ? head.id : (ObjectId){0};
    Error absence;
    error_set(&absence, "no such revision: %.*s", STR_ARG(name));
    return result == LOOKUP_FOUND || fail(repository, result, &absence, cancel, error);
}

bool repository_read_object(Repository *repository, Str name, Buffer *text, const Cancel *cancel,
                            Error *error)
{
    ObjectLookup result = look_up(repository, name, &(ObjectHead){0}, text, cancel);
    Error absence;
    error_set(&absence, "git lacks the object %.*s", STR_ARG(name));
    return result == LOOKUP_FOUND || fail(repository, result, &absence, cancel, error);
}

/* A commit begins `tree HASH`, and then has `parent HASH` for each. At the edge of a shallow clone
 * it names one that is not there. */
bool repository_find_parent(Repository *repository, const ObjectId *commit, ObjectId *parent,
                            const Cancel *cancel, Error *error)
{
    Buffer text = {0};
    *parent = (ObjectId){0};
    bool done = repository_read_object(repository, object_id_str(commit), &text, cancel, error);
    Str rest = buffer_str(&text);
    str_take(&rest, '\n');
    Str line = str_take(&rest, '\n');
    if (done && str_equal(str_take(&line, ' '), STR("parent")))
        done = repository_find_commit(repository, line, parent, cancel, error);
    vec_free(&text);
    return done;
}

static BlobReading read_text(Repository *repository, Str name, const Error *absence, Buffer *text,
                             const Cancel *cancel, Error *error)
{
    ObjectHead head = {0};
    ObjectLookup result = look_up(repository, name, &head, text, cancel);
    if (result != LOOKUP_FOUND) {
        fail(repository, result, absence, cancel, error);
        return result == LOOKUP_TOO_LARGE ? BLOB_NO_TEXT : BLOB_MISSING;
    }
    if (head.is_blob ? file_decode(text, error) : error_set(error, "not a regular file"))
        return BLOB_READ;
    text->len = 0;
    return BLOB_NO_TEXT;
}

BlobReading repository_try_blob(Repository *repository, Str digits, Buffer *text,
                                const Cancel *cancel, Error *error)
{
    Error absence;
    error_set(&absence, "git lacks the object %.*s", STR_ARG(digits));
    return read_text(repository, digits, &absence, text, cancel, error);
}

bool repository_read_blob(Repository *repository, Str digits, Buffer *text, const Cancel *cancel,
                          Error *error)
{
    return repository_try_blob(repository, digits, text, cancel, error) == BLOB_READ;
}

bool repository_read_file(Repository *repository, const ObjectId *commit, Str path, Buffer *text,
                          const Cancel *cancel, Error *error)
{
    Buffer name = {0};
    buffer_printf(&name, "%s:./%.*s", commit->digits, STR_ARG(path));
    Error absence;
    error_set(&absence, "git has no such file in %.*s", OBJECT_DIGITS_SHOWN, commit->digits);
    bool done =
        read_text(repository, buffer_str(&name), &absence, text, cancel, error) == BLOB_READ;
    vec_free(&name);
    return done;
}

/* Each entry of a tree is its mode, a space, its name, a NUL and the bytes of its hash. */
void repository_list_folder(Repository *repository, const ObjectId *commit, Str path, Arena *arena,
                            Strs *names)
{
    Buffer text = {0};
    ObjectHead head = {0};
    Str name = arena_printf(arena, "%s:./%.*s", commit->digits, STR_ARG(path));
    bool is_folder = look_up(repository, name, &head, &text, NULL) == LOOKUP_FOUND &&
                     !head.is_blob && !head.is_commit;
    for (Str rest = buffer_str(&text); is_folder && rest.len > 0;
         rest = str_from(rest, strlen(commit->digits) / 2)) {
        str_take(&rest, ' ');
        vec_push(names, arena_str(arena, str_take(&rest, '\0')));
    }
    vec_free(&text);
}

bool repository_list_revisions(Repository *repository, unsigned most, Buffer *lines,
                               const Cancel *cancel, Error *error)
{
    ObjectId head;
    if (!repository_find_commit(repository, STR("HEAD"), &head, cancel, error))
        return false;
    buffer_add(lines, STR("HEAD what is not committed\n"));
    Arena arena = {0};
    const char *count = arena_printf(&arena, "%u", most).ptr;
    const char *branches[] = {LIST_NAMES, count, "refs/heads", NULL};
    const char *others[] = {LIST_NAMES, count, "refs/remotes", "refs/tags", NULL};
    const char *commits[] = {"-c",
                             "log.follow=false",
                             "log",
                             "--no-show-signature",
                             "--no-color",
                             "--encoding=UTF-8",
                             "-n",
                             count,
                             "--format=%h^! %s",
                             head.digits,
                             "--",
                             NULL};
    bool done = git_run(repository->root, branches, lines, cancel, error) &&
                git_run(repository->root, commits, lines, cancel, error) &&
                git_run(repository->root, others, lines, cancel, error);
    arena_free(&arena);
    return done;
}
