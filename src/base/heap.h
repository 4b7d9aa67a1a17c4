/* Giving freed memory back to the system, for work that runs long. Only glibc needs telling. */
#ifndef WEND_BASE_HEAP_H
#define WEND_BASE_HEAP_H

/* From now on, a heap shrinks when its end is free. It affects the whole process. */
void heap_limit_slack(void);

/* Gives back the gaps inside the heaps. */
void heap_trim(void);

#endif
