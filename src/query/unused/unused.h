/* The definitions that nothing refers to. */
#ifndef WEND_QUERY_UNUSED_UNUSED_H
#define WEND_QUERY_UNUSED_UNUSED_H

#include "query/core/run.h"

/* Emits those in the query's folder. False on an error. */
bool unused_emit(Run *run);

#endif
