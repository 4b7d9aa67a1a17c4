#include "base/process.h"

#include "base/file_io.h"
#include "base/memory.h"
#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): POSIX has no header for it. */

enum { READ_BYTES = 64 * 1024, COMPLAINT_BYTES = 4096, LIFELINE_FILE = PROCESS_SHARED_FILE + 1 };

typedef VEC(const char *) Variables;

/* What a child inherits besides `Command.shared_file`. The last two may be -1. */
typedef struct {
    int channel;
    int lifeline;
    int complaints; /* its standard error */
} ChildFiles;

static void add_if_program(Str path, Strs *programs)
{
    struct stat status;
    if (path_is_absolute(path) && access(path.ptr, X_OK) == 0 && stat(path.ptr, &status) == 0 &&
        S_ISREG(status.st_mode))
        vec_push(programs, path);
}

void process_find_all(Arena *arena, const char *name, Strs *programs)
{
    if (name[0] == '/') {
        add_if_program(arena_str(arena, str_of(name)), programs);
        return;
    }
    const char *variable = getenv("PATH");
    for (Str folders = str_of(variable ? variable : "/usr/bin:/bin"); folders.len > 0;)
        add_if_program(path_join(arena, str_take(&folders, ':'), str_of(name)), programs);
}

const char *process_find(Arena *arena, const char *name)
{
    Strs programs = {0};
    process_find_all(arena, name, &programs);
    const char *first = programs.len > 0 ? programs.items[0].ptr : NULL;
    vec_free(&programs);
    return first;
}

static Str variable_name(const char *variable)
{
    return (Str){variable, strcspn(variable, "=")};
}

static Variables change_environment(const char *const *changes)
{
    Variables variables = {0};
    for (char **variable = environ; *variable; variable++) {
        bool kept = true;
        for (const char *const *change = changes; change && *change; change++)
            kept = kept && !str_equal(variable_name(*change), variable_name(*variable));
        if (kept)
            vec_push(&variables, *variable);
    }
    for (const char *const *change = changes; change && *change; change++)
        if (strchr(*change, '='))
            vec_push(&variables, *change);
    vec_push(&variables, NULL);
    return variables;
}

/* Its own process group keeps the terminal's Ctrl-C and Ctrl-Z from the child. A Ctrl-Z that
 * comes before it has that group would stop it for good, so that one signal is blocked. It does not
 * inherit the signals that wend's threads block or ignore. */
static void init_attributes(posix_spawnattr_t *attributes)
{
    sigset_t signals;
    posix_spawnattr_init(attributes);
    sigemptyset(&signals);
    sigaddset(&signals, SIGTSTP);
    posix_spawnattr_setsigmask(attributes, &signals);
    sigemptyset(&signals);
    sigaddset(&signals, SIGPIPE);
    posix_spawnattr_setsigdefault(attributes, &signals);
    posix_spawnattr_setflags(attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF |
                                             POSIX_SPAWN_SETPGROUP);
}

/* Returns 0 or an error number. */
static int spawn(pid_t *id, const char *program, const Command *command, ChildFiles files)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, files.channel, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, files.channel, STDOUT_FILENO);
    if (files.complaints >= 0)
        posix_spawn_file_actions_adddup2(&actions, files.complaints, STDERR_FILENO);
    else
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    if (command->shared_file)
        posix_spawn_file_actions_adddup2(&actions, *command->shared_file, PROCESS_SHARED_FILE);
    if (files.lifeline >= 0)
        posix_spawn_file_actions_adddup2(&actions, files.lifeline, LIFELINE_FILE);
    posix_spawnattr_t attributes;
    init_attributes(&attributes);
    Variables variables = change_environment(command->environment);
    int failure = posix_spawn(id, program, &actions, &attributes, (char *const *)command->arguments,
                              (char *const *)variables.items);
    vec_free(&variables);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

static void close_if_open(int file)
{
    if (file >= 0)
        close(file);
}

#ifdef HAVE_LINUX

/* A child that hangs would not notice its channel closing. So the kernel is asked to send SIGKILL
 * on any event of the child's end of the lifeline, where the only event is that wend has gone. */
static void restrain(pid_t id, const Command *command, int lifeline)
{
    fcntl(lifeline, F_SETOWN, -id);
    fcntl(lifeline, F_SETSIG, SIGKILL);
    fcntl(lifeline, F_SETFL, O_ASYNC);
    if (command->memory_bytes > 0)
        prlimit(id, RLIMIT_DATA, &(struct rlimit){command->memory_bytes, command->memory_bytes},
                NULL);
}

/* Returns 0 or an error number. Of each pair of descriptors, the child gets one. */
static int start_program(Process *process, const char *program, const Command *command,
                         int complaints)
{
    int channel[2] = {-1, -1};
    int lifeline[2] = {-1, -1};
    pid_t id = 0;
    int failure =
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channel) == 0 &&
                pipe2(lifeline, O_CLOEXEC) == 0
            ? spawn(&id, program, command, (ChildFiles){channel[1], lifeline[0], complaints})
            : errno;
    if (!failure)
        restrain(id, command, lifeline[0]);
    *process = (Process){.id = id, .channel = channel[0], .lifeline = lifeline[1]};
    close_if_open(channel[1]);
    close_if_open(lifeline[0]);
    return failure;
}

#else

/* Without SOCK_CLOEXEC, a child that another thread started between socketpair() and fcntl() would
 * hold this child's end of the channel open. So one thread starts a child at a time. */
static int start_program(Process *process, const char *program, const Command *command,
                         int complaints)
{
    static pthread_mutex_t starting = PTHREAD_MUTEX_INITIALIZER;
    int channel[2] = {-1, -1};
    pid_t id = 0;
    pthread_mutex_lock(&starting);
    int failure = socketpair(AF_UNIX, SOCK_STREAM, 0, channel) == 0 &&
                          fcntl(channel[0], F_SETFD, FD_CLOEXEC) == 0 &&
                          fcntl(channel[1], F_SETFD, FD_CLOEXEC) == 0
                      ? spawn(&id, program, command, (ChildFiles){channel[1], -1, complaints})
                      : errno;
    pthread_mutex_unlock(&starting);
    *process = (Process){.id = id, .channel = channel[0], .lifeline = -1};
    close_if_open(channel[1]);
    return failure;
}

#endif

static bool start(Process *process, const Command *command, int complaints, Error *error)
{
    *process = (Process){.channel = -1, .lifeline = -1};
    Arena arena = {0};
    const char *program = process_find(&arena, command->arguments[0]);
    int failure = program ? start_program(process, program, command, complaints) : ENOENT;
    arena_free(&arena);
    if (!failure)
        return true;
    close_if_open(process->channel);
    close_if_open(process->lifeline);
    *process = (Process){0};
    errno = failure;
    return error_errno(error, "cannot run %s", command->arguments[0]);
}

bool process_start(Process *process, const Command *command, Error *error)
{
    return start(process, command, -1, error);
}

bool process_write(const Process *process, Str text)
{
    while (text.len > 0) {
        ssize_t sent = send(process->channel, text.ptr, text.len, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        if (sent > 0)
            text = str_slice(text, (size_t)sent, text.len);
    }
    return true;
}

ProcessEvent process_read(const Process *process, Buffer *output, int timeout_ms)
{
    struct pollfd watched = {.fd = process->channel, .events = POLLIN};
    if (poll(&watched, 1, timeout_ms) <= 0)
        return PROCESS_SILENT;
    vec_reserve(output, READ_BYTES);
    ssize_t got =
        read(process->channel, output->items + output->len, output->capacity - output->len);
    if (got <= 0)
        return got < 0 && errno == EINTR ? PROCESS_SILENT : PROCESS_ENDED;
    output->len += (size_t)got;
    return PROCESS_OUTPUT;
}

int process_finish(Process *process, bool kill_first)
{
    if (process->id == 0)
        return -1;
    if (kill_first)
        kill(-process->id, SIGKILL);
    close(process->channel);
    int status = 0;
    pid_t waited;
    do
        waited = waitpid(process->id, &status, 0);
    while (waited < 0 && errno == EINTR);
    close_if_open(process->lifeline);
    *process = (Process){0};
    return waited > 0 && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static ProcessEvent read_to_end(const Process *process, OutputTaker taker, Buffer *output,
                                int patience_ms, const Cancel *cancel)
{
    shutdown(process->channel, SHUT_WR);
    ProcessEvent event = PROCESS_OUTPUT;
    int silent_ms = 0;
    while (event != PROCESS_ENDED && silent_ms < patience_ms && !cancel_requested(cancel)) {
        event = process_read(process, output, CANCEL_POLL_MS);
        silent_ms = event == PROCESS_SILENT ? silent_ms + CANCEL_POLL_MS : 0;
        if (event == PROCESS_OUTPUT && taker.take && !taker.take(taker.context, output))
            break;
    }
    return event;
}

/* In the child's own words, if it left any: its first line that is not a mere warning. */
static void explain_failure(const char *program, int status, int complaints, Error *error)
{
    char text[COMPLAINT_BYTES];
    ssize_t got = pread(complaints, text, sizeof text, 0);
    Str line = {0};
    for (Str rest = {text, got > 0 ? (size_t)got : 0};
         rest.len > 0 && (line.len == 0 || str_starts_with(line, STR("warning:")));)
        line = str_trim(str_take(&rest, '\n'));
    if (line.len > 0)
        error_set(error, "%s says: %.*s", program, STR_ARG(line));
    else if (status < 0)
        error_set(error, "%s ended without an exit status", program);
    else
        error_set(error, "%s failed with status %d", program, status);
}

bool process_run(const Command *command, Buffer *output, int patience_ms, const Cancel *cancel,
                 Error *error)
{
    const char *program = command->arguments[0];
    int complaints = file_io_open_nameless();
    Process process;
    bool is_started = start(&process, command, complaints, error);
    int start_failure = is_started ? 0 : errno;
    int status = -1;
    if (is_started) {
        bool has_ended =
            read_to_end(&process, command->taker, output, patience_ms, cancel) == PROCESS_ENDED;
        int exit_status = process_finish(&process, !has_ended);
        if (!has_ended)
            error_set(error, "%s did not answer", program);
        else if ((status = exit_status) != 0)
            explain_failure(program, status, complaints, error);
    }
    close_if_open(complaints);
    errno = start_failure;
    return status == 0;
}

static bool is_below(int resource, rlim_t enough)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur < enough;
}

const char *process_limit_met(int cause)
{
    enum { ENOUGH_FILES = 32, ENOUGH_BYTES = 256 * MEGABYTE };
    if (cause == EAGAIN)
        return "the limit on processes is too low (ulimit -u)";
    if (cause == EMFILE || cause == ENFILE || is_below(RLIMIT_NOFILE, ENOUGH_FILES))
        return "the limit on open files is too low (ulimit -n)";
    if (cause == ENOMEM || is_below(RLIMIT_AS, ENOUGH_BYTES) || is_below(RLIMIT_DATA, ENOUGH_BYTES))
        return "the limit on memory is too low (ulimit -v, ulimit -d)";
    return NULL;
}
