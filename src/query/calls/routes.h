/* The routes of calls from one function to another. The search grows a graph from both ends, the
 * likeliest parts first. Once the two have met, it looks a while longer for a shorter route. */
#ifndef WEND_QUERY_CALLS_ROUTES_H
#define WEND_QUERY_CALLS_ROUTES_H

#include "query/core/run.h"

/* Answers QUERY_ROUTES. */
bool routes_emit(Run *run);

#endif
