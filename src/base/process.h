/* Child processes that wend talks to. No shell is involved, a child has no terminal to read or
 * write, and it is looked for in the absolute folders of $PATH only, so never in the tree. On Linux
 * it does not outlive wend, however that ends. */
#ifndef WEND_BASE_PROCESS_H
#define WEND_BASE_PROCESS_H

#include "base/arena.h"
#include "base/buffer.h"
#include "base/error.h"
#include "base/pool.h"

#include <sys/types.h>

/* The descriptor under which a child finds `Command.shared_file`. */
enum { PROCESS_SHARED_FILE = 3 };

/* Gets a child's output each time that it has grown, and removes what it has dealt with. Returns
 * false to end the child. */
typedef struct {
    bool (*take)(void *context, Buffer *output);
    void *context;
} OutputTaker;

typedef struct {
    const char *const *arguments;   /* the program first; ends with NULL */
    const char *const *environment; /* NULL, or "NAME=value" to set and "NAME" to remove, to NULL */
    const int *shared_file;         /* NULL, or a descriptor for the child to inherit */
    size_t memory_bytes;            /* the most that it may allocate, on Linux; or 0 */
    OutputTaker taker;              /* for process_run(); may be zeroed */
} Command;

typedef struct {
    pid_t id;     /* 0 when none is running */
    int channel;  /* a socket that is the child's standard input and output */
    int lifeline; /* closing it ends the child's process group, on Linux; or -1 */
} Process;

typedef enum {
    PROCESS_OUTPUT, /* more was read */
    PROCESS_SILENT, /* nothing came in time */
    PROCESS_ENDED,  /* the child closed its output */
} ProcessEvent;

/* Appends every program that `name` could mean, in the order of $PATH, with the text in `arena`. */
void process_find_all(Arena *arena, const char *name, Strs *programs);

/* The first of those, or NULL. */
const char *process_find(Arena *arena, const char *name);

/* The child's standard error is discarded. Sets `errno` on failure. */
bool process_start(Process *process, const Command *command, Error *error);

/* False if the child has gone. Raises no SIGPIPE. */
bool process_write(const Process *process, Str text);

/* Appends what the child has printed, waiting up to `timeout_ms` for it. */
ProcessEvent process_read(const Process *process, Buffer *output, int timeout_ms);

/* Closes the channel and waits for the child, killing it first if asked. Returns its exit status,
 * or -1 if a signal ended it or the wait failed. */
int process_finish(Process *process, bool kill_first);

/* Runs a command with empty input and appends its output. False if it cannot start, does not exit
 * with status 0, stays silent for `patience_ms`, or is cancelled. The error quotes what it wrote to
 * standard error, and `errno` is why it could not start, or else 0. */
bool process_run(const Command *command, Buffer *output, int patience_ms, const Cancel *cancel,
                 Error *error);

/* After a child has failed: the low limit of this process that would explain it, in words, or NULL.
 * `cause` is an error number, or 0. */
const char *process_limit_met(int cause);

#endif
