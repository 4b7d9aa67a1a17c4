/* What a command works on: the start directory, the tree, its settings and its index. */
#ifndef WEND_CLI_SESSION_H
#define WEND_CLI_SESSION_H

#include "cli/options.h"
#include "index/indexer.h"
#include "tree/configuration.h"

typedef enum { STATUS_FOUND, STATUS_NOT_FOUND, STATUS_ERROR } ExitStatus;

typedef struct {
    const Options *options;
    Query query; /* its target is parsed, but not settled */
    Str root;
    Str index_dir; /* absolute, or empty for the usual place */
    Settings settings;
    Configuration *configuration;
    Indexer *indexer; /* NULL until session_open_index() */
    Arena arena;
} Session;

/* Finds the tree and reads its settings. Close the session even if this fails. */
bool session_open(Session *session, const Options *options, Error *error);
bool session_open_index(Session *session, Error *error);
void session_close(Session *session);

/* The compile commands in use, once the index is open. The caller releases them. */
CompileCommands *session_open_commands(const Session *session);

/* Writes each mistake in the settings to standard error. */
void session_report_problems(const Session *session);

/* `./x` and `../x` are written from the start directory, and become globs from the root: in `app`,
 * `.` is `/app`. Any other glob comes back as it is. */
Str session_anchor_glob(Session *session, Str written);

#endif
