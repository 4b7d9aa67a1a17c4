/* The options that ask for a tree or for routes: --depth, --indirect, --to, --via, --format=dot. */
#ifndef WEND_CLI_ROUTING_H
#define WEND_CLI_ROUTING_H

#include "cli/session.h"

/* Puts them in the session's query, or says which do not go together. */
bool routing_read_options(Session *session, Error *error);

/* As target_settle(), for the far end of a route and what it must pass. */
bool routing_settle(Session *session, const Snapshot *snapshot, Query *query, Error *error);

/* After a plain --callers: says on standard error if --indirect would list more. */
void routing_hint(const Session *session, const Snapshot *snapshot);

#endif
