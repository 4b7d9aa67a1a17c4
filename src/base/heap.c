#include "base/heap.h"

#include "base/memory.h"

#ifdef HAVE_MALLOC_TRIM
#include <malloc.h>
#endif

enum { HEAP_SLACK_BYTES = 4 * MEGABYTE };

/* glibc has up to eight heaps for each core, and threads that come and go use them all. Left alone,
 * each stays as large as the largest query that it has served. These limits free the end of a heap,
 * which malloc_trim() leaves. */
void heap_limit_slack(void)
{
#ifdef HAVE_MALLOC_TRIM
    mallopt(M_TRIM_THRESHOLD, HEAP_SLACK_BYTES);
    mallopt(M_MMAP_THRESHOLD, HEAP_SLACK_BYTES);
#endif
}

void heap_trim(void)
{
#ifdef HAVE_MALLOC_TRIM
    malloc_trim(0);
#endif
}
