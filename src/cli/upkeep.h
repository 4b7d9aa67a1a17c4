/* The commands that are about the index itself. */
#ifndef WEND_CLI_UPKEEP_H
#define WEND_CLI_UPKEEP_H

#include "cli/session.h"

/* Brings the index up to date. Progress goes to standard error if that is a terminal, and for
 * --index wherever it is; notices always do. */
bool upkeep_update(Session *session, Error *error);

bool upkeep_index(Session *session, Error *error);
bool upkeep_status(Session *session, Error *error);
bool upkeep_forget(Session *session, Error *error);

#endif
