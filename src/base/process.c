#include "base/process.h"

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

enum { READ_BYTES = 64 * 1024, LIFELINE_FILE = PROCESS_SHARED_FILE + 1 };

typedef VEC(const char *) Variables;

const char *process_find(Arena *arena, const char *name)
{
    if (name[0] == '/')
        return access(name, X_OK) == 0 ? name : NULL;
    const char *variable = getenv("PATH");
    for (Str folders = str_of(variable ? variable : "/usr/bin:/bin"); folders.len > 0;) {
        Str path = path_join(arena, str_take(&folders, ':'), str_of(name));
        struct stat status;
        if (path_is_absolute(path) && access(path.ptr, X_OK) == 0 && stat(path.ptr, &status) == 0 &&
            S_ISREG(status.st_mode))
            return path.ptr;
    }
    return NULL;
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
static int spawn(pid_t *id, const char *program, const Command *command, int channel, int lifeline)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, channel, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, channel, STDOUT_FILENO);
    if (command->shared_file)
        posix_spawn_file_actions_adddup2(&actions, *command->shared_file, PROCESS_SHARED_FILE);
    posix_spawn_file_actions_adddup2(&actions, lifeline, LIFELINE_FILE);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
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

/* A child that hangs would not notice its channel closing. So the kernel is asked to send SIGKILL
 * on any event of the child's end of the lifeline, where the only event is that wend has gone. */
static void restrain(pid_t id, const Command *command, int lifeline)
{
#ifdef HAVE_LINUX
    fcntl(lifeline, F_SETOWN, -id);
    fcntl(lifeline, F_SETSIG, SIGKILL);
    fcntl(lifeline, F_SETFL, O_ASYNC);
    if (command->memory_bytes > 0)
        prlimit(id, RLIMIT_DATA, &(struct rlimit){command->memory_bytes, command->memory_bytes},
                NULL);
#else
    (void)id, (void)command, (void)lifeline;
#endif
}

static void close_pair(int first, int second)
{
    if (first >= 0)
        close(first);
    if (second >= 0)
        close(second);
}

/* Returns 0 or an error number. Of each pair of descriptors, the child gets one. */
static int start_program(Process *process, const char *program, const Command *command)
{
    int channel[2] = {-1, -1};
    int lifeline[2] = {-1, -1};
    pid_t id = 0;
    bool is_connected = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channel) == 0 &&
                        pipe2(lifeline, O_CLOEXEC) == 0;
    int failure = is_connected ? spawn(&id, program, command, channel[1], lifeline[0]) : errno;
    if (failure) {
        close_pair(channel[0], lifeline[1]);
    } else {
        restrain(id, command, lifeline[0]);
        *process = (Process){.id = id, .channel = channel[0], .lifeline = lifeline[1]};
    }
    close_pair(channel[1], lifeline[0]);
    return failure;
}

bool process_start(Process *process, const Command *command, Error *error)
{
    *process = (Process){0};
    Arena arena = {0};
    const char *program = process_find(&arena, command->arguments[0]);
    int failure = program ? start_program(process, program, command) : ENOENT;
    arena_free(&arena);
    errno = failure;
    return !failure || error_errno(error, "cannot run %s", command->arguments[0]);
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
    while (waitpid(process->id, &status, 0) < 0 && errno == EINTR)
        continue;
    close(process->lifeline);
    *process = (Process){0};
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

bool process_run(const Command *command, Buffer *output, int patience_ms, const Cancel *cancel,
                 Error *error)
{
    Process process;
    if (!process_start(&process, command, error))
        return false;
    shutdown(process.channel, SHUT_WR);
    ProcessEvent event = PROCESS_OUTPUT;
    int silent_ms = 0;
    while (event != PROCESS_ENDED && silent_ms < patience_ms && !cancel_requested(cancel)) {
        event = process_read(&process, output, CANCEL_POLL_MS);
        silent_ms = event == PROCESS_SILENT ? silent_ms + CANCEL_POLL_MS : 0;
    }
    int status = process_finish(&process, event != PROCESS_ENDED);
    if (event != PROCESS_ENDED)
        return error_set(error, "%s did not answer", command->arguments[0]);
    return status == 0 ||
           error_set(error, "%s failed with status %d", command->arguments[0], status);
}
