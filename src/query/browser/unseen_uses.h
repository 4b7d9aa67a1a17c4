/* Before wend says that nothing calls or refers to something: is that so? */
#ifndef WEND_QUERY_BROWSER_UNSEEN_USES_H
#define WEND_QUERY_BROWSER_UNSEEN_USES_H

#include "query/core/query.h"

typedef enum {
    UNSEEN_NOTHING,   /* `--unused` would be sure of it, or does not judge its kind */
    UNSEEN_REFERENCE, /* it has no callers, but it has a reference: its address is taken */
    UNSEEN_POSSIBLE,
} UnseenUse;

/* For a query of callers or references that found no use. Unless it returns UNSEEN_NOTHING, it
 * appends a clause such as "its address is taken at a.c:3" or "a string spells its name". */
UnseenUse unseen_uses_find(const Snapshot *snapshot, const Settings *settings, const Query *query,
                           const Cancel *cancel, Buffer *clause);

#endif
