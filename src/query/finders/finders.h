/* The queries that look for text: a name, a path or a pattern. Each emits its rows, and returns
 * false on an error. */
#ifndef WEND_QUERY_FINDERS_FINDERS_H
#define WEND_QUERY_FINDERS_FINDERS_H

#include "query/core/run.h"

bool find_symbols(Run *run);
bool find_near_names(Run *run);
bool find_files(Run *run);
bool find_text(Run *run);
bool find_literals(Run *run);
bool find_overview(Run *run);
bool find_landmarks(Run *run);

#endif
