/* What pointers hold, and the calls that go through them or through virtual methods. Each function
 * trims the run's resolver. */
#ifndef WEND_QUERY_CALLS_INDIRECT_H
#define WEND_QUERY_CALLS_INDIRECT_H

#include "query/core/subject.h"

/* Emits the definitions of the functions that the subject's pointers may hold. */
void indirect_emit_held(Run *run, const Subject *subject);

/* Adds a possible row for each indirect call that may reach the subject, the likelier first. */
void indirect_add_callers(Run *run, const Subject *subject, KeptRows *rows);

/* Adds a possible row for each function that an indirect call in the subject may reach. */
void indirect_add_callees(Run *run, const Subject *subject, KeptRows *rows);

#endif
