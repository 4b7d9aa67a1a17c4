/* Reading the links of flow.h out of a stretch of C or C++. */
#ifndef WEND_RESOLVE_RELATIONS_READING_H
#define WEND_RESOLVE_RELATIONS_READING_H

#include "resolve/relations/fates.h"
#include "resolve/relations/flow.h"

typedef struct {
    Viewpoint *view;
    const FlowSeek *seek;    /* NULL for all calls, and no other links */
    const char *declaration; /* or NULL: the use of a macro that may declare what is sought */
    FlowLinks *links;
} Reading;

/* Appends the links that the tokens make, which are of the viewer's file. */
void reading_add(const Reading *reading, Decl *scope, TokenRange tokens);

/* The SOUGHT_ bits of a name. */
unsigned reading_sought(const FlowSeek *seek, Str name);

#endif
