/* How often the code of the whole tree spells each name. Where there are millions of definitions,
 * this settles most of them without the resolver, at the price of not telling namesakes apart. */
#ifndef WEND_QUERY_UNUSED_NAME_COUNTS_H
#define WEND_QUERY_UNUSED_NAME_COUNTS_H

#include "query/core/run.h"

typedef struct {
    Map counts; /* by the hash of the name. The name in `#define NAME` does not count */
    pthread_mutex_t lock;
} NameCounts;

typedef enum {
    SPELLED_ONCE,     /* only where it is defined, so there is nothing to search for */
    SPELLED_DECLARED, /* no more often than the index has it defined or declared */
    SPELLED_USED,
} NameSpelled;

/* Reads every file, on many threads. Free `counts` whatever the result. */
bool name_counts_take(Run *run, NameCounts *counts);

/* Any thread may ask these two. */
bool name_counts_has(const NameCounts *counts, Str name);
NameSpelled name_counts_judge(const NameCounts *counts, const Snapshot *snapshot,
                              const Site *definition);

void name_counts_free(NameCounts *counts);

#endif
