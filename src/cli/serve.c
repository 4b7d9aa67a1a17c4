#include "cli/serve.h"

#include "cli/escape.h"
#include "lsp/server.h"

#include <unistd.h>

typedef struct {
    const Options *given;
    Options options; /* the same, with the client's root for the start directory */
    Session session;
    bool is_open;
} Serving;

static bool open_tree(void *context, Str folder, ServedTree *tree, Error *error)
{
    Serving *serving = context;
    Session *session = &serving->session;
    serving->options = *serving->given;
    if (!serving->given->directory.len && !serving->given->root.len)
        serving->options.directory = folder;
    serving->is_open =
        session_open(session, &serving->options, error) && session_open_index(session, error);
    serving->options.directory = serving->given->directory; /* `folder` does not last */
    if (serving->is_open)
        *tree = (ServedTree){session->indexer, &session->settings};
    else
        session_close(session);
    return serving->is_open;
}

ExitStatus serve(const Options *options, Error *error)
{
    if (options->target.ptr || options->revision.len) {
        error_set(error, "--lsp takes %s",
                  options->target.ptr ? "no target: the editor names the tree, or --root does"
                                      : "no --rev: it serves the work tree");
        return STATUS_ERROR;
    }
    if (isatty(STDIN_FILENO))
        escape_complain("--lsp is for an editor to start, and now waits for one; see man wend");
    Serving serving = {.given = options};
    bool is_shut_down = server_run(&(ServerOptions){open_tree, &serving, options->no_update});
    if (serving.is_open)
        session_close(&serving.session);
    return is_shut_down ? STATUS_FOUND : STATUS_NOT_FOUND;
}
