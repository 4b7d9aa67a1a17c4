/* From a line of a log to the string literals that could have printed it.
 *
 * The index says how many of the line's letters each file could spell. Files are read in that
 * order, until none is left that could rival the best literal so far. */
#ifndef WEND_QUERY_FINDERS_MESSAGES_H
#define WEND_QUERY_FINDERS_MESSAGES_H

#include "query/core/run.h"

/* The target's text is the line. */
bool messages_emit(Run *run);

/* For one line, as above. For more, the best literal of each, in their order. */
void messages_emit_log(Run *run, Str log);

#endif
