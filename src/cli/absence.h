/* Why a printed query has no rows. */
#ifndef WEND_CLI_ABSENCE_H
#define WEND_CLI_ABSENCE_H

#include "cli/session.h"

/* Says it on standard error. It is for a person, not for a script: it may cost the query again,
 * and a look at every name. */
void absence_explain(const Session *session, const Snapshot *snapshot);

#endif
