/* The places and stack frames in a tool's output. */
#ifndef WEND_QUERY_TRACES_PLACES_H
#define WEND_QUERY_TRACES_PLACES_H

#include "query/core/run.h"

/* Emits the target itself: one row at a place, or the rows of a list. False on an error. */
bool places_emit(Run *run);

#endif
