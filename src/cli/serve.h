/* --lsp. The tree is opened only once the client has named its root. */
#ifndef WEND_CLI_SERVE_H
#define WEND_CLI_SERVE_H

#include "cli/session.h"

/* As the protocol has it, the status is 1 if the client ended without asking for a shutdown. */
ExitStatus serve(const Options *options, Error *error);

#endif
