/* Putting the session's query to the index, and the answer to the browser or the printer. */
#ifndef WEND_CLI_ASK_H
#define WEND_CLI_ASK_H

#include "cli/session.h"

/* `error` is set for STATUS_ERROR. */
ExitStatus ask(Session *session, Error *error);

#endif
