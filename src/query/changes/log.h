/* The commits that changed one definition. */
#ifndef WEND_QUERY_CHANGES_LOG_H
#define WEND_QUERY_CHANGES_LOG_H

#include "query/core/run.h"

/* From the snapshot's revision back, or else from HEAD. A line without a column stands for the
 * definition that has it, and a path alone for the whole file. */
bool log_emit(Run *run);

#endif
