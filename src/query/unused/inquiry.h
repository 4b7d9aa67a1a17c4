/* Looking for the uses of many suspects at once. A file is read once for all of them, and only
 * while a suspect that it could name is still thought unused. */
#ifndef WEND_QUERY_UNUSED_INQUIRY_H
#define WEND_QUERY_UNUSED_INQUIRY_H

#include "query/unused/suspect.h"

/* Weighs the uses in one file. The worker's tools are those of search_file(). */
bool inquiry_at_home(Worker *worker, const Suspects *suspects, Str path);

/* Weighs those in all other files, on many threads, the nearest to the suspects' own first. */
bool inquiry_abroad(Run *run, const Suspects *suspects);

#endif
