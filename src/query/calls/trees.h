/* A query's answer, and the answers for each of its rows in turn, to some depth. */
#ifndef WEND_QUERY_CALLS_TREES_H
#define WEND_QUERY_CALLS_TREES_H

#include "query/core/run.h"

/* Answers a query that has a `depth`. */
bool trees_emit(Run *run);

/* What to ask about for the level below a row of that kind of query; or TARGET_NONE. */
Target trees_branch(QueryKind kind, const Row *row);

#endif
