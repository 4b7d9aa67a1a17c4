/* wend, a source navigator. Each folder of src/ includes only those above it:
 *
 *     base     arenas, vectors, text, paths, errors, child processes, threads
 *     match    word scan, patterns, fuzzy ranking, globs
 *     config   settings, key bindings, themes
 *     syntax   from a file's bytes to facts about it
 *     tree     finding the root, listing and reading files
 *     tags     running ctags
 *     store    the index on disk
 *     index    keeping the store in step with the tree
 *     resolve  from a position to the entities that it may mean
 *     query    targets, and each question as a stream of rows
 *     term     the terminal
 *     ui       the browser
 *     lsp      the language server
 *     cli      options, printers and this file */
#include "base/path.h"
#include "cli/ask.h"
#include "cli/complete.h"
#include "cli/escape.h"
#include "cli/help.h"
#include "cli/output.h"
#include "cli/serve.h"
#include "cli/upkeep.h"

#include <signal.h>

static ExitStatus status_of(bool done)
{
    return done ? STATUS_FOUND : STATUS_ERROR;
}

static ExitStatus run_in_tree(Session *session, Error *error)
{
    const Options *options = session->options;
    if (options->command == COMMAND_QUERY)
        return ask(session, error);
    if (options->target.ptr && !path_is_absolute(session->query.target.path))
        return status_of(error_set(error, "--%s takes a path in the tree, and there is no %s",
                                   options->verb, options->target.ptr));
    session_report_problems(session);
    if (options->command == COMMAND_INDEX)
        return status_of(upkeep_index(session, error));
    if (options->command == COMMAND_STATUS)
        return status_of(upkeep_status(session, error));
    return status_of(upkeep_forget(session, error));
}

static ExitStatus run(const Options *options, Error *error)
{
    if (options->command == COMMAND_HELP || options->command == COMMAND_VERSION) {
        Output output = {0};
        if (options->command == COMMAND_HELP)
            help_write(&output.pending);
        else
            buffer_add(&output.pending, STR(PACKAGE_STRING "\n"));
        return status_of(output_close(&output, error));
    }
    if (options->command == COMMAND_SERVE)
        return serve(options, error);
    Session session;
    ExitStatus status =
        session_open(&session, options, error) ? run_in_tree(&session, error) : STATUS_ERROR;
    session_close(&session);
    return status;
}

int main(int argc, char **argv)
{
    /* A closed pipe or a size limit then fails the write, which is handled where it is made. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    /* If it were inherited as ignored, no child would leave an exit status. */
    (void)signal(SIGCHLD, SIG_DFL);
    if (argc > 1 && strcmp(argv[1], "--complete") == 0) {
        Output output = {0};
        complete(argc - 2, argv + 2, &output.pending);
        return (int)status_of(output_close(&output, NULL));
    }
    Options options;
    Error error = {0};
    ExitStatus status =
        options_parse(&options, argc - 1, argv + 1, &error) ? run(&options, &error) : STATUS_ERROR;
    if (status == STATUS_ERROR)
        escape_complain("%s", error.message);
    options_free(&options);
    return (int)status;
}
