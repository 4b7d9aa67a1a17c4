/* Braces that one macro opens and another closes, which the parser does not see:
 *
 *     ENTER(audio)        START_LIST(colour)
 *     int play();           ITEM(RED)
 *     LEAVE               END_LIST
 *
 * What they open is read from their expansions. */
#ifndef WEND_RESOLVE_MACROS_BRACES_H
#define WEND_RESOLVE_MACROS_BRACES_H

#include "resolve/state/matches.h"

/* The path of the namespaces that macros have opened at `spot`, whose scope is a file or a
 * namespace; or empty. */
Str braces_namespace_at(Viewpoint *view, Spot spot);

/* Do macros open a namespace at the top of this file? */
bool braces_open_namespace(Viewpoint *view, File *file);

/* An enum or a record that runs from one invocation to another. */
typedef struct {
    Decl *opener;
    TokenRange extent;
} BracedType;

/* The one that an invocation opens, closes or stands in. Else the invocation by itself. */
BracedType braces_around(Viewpoint *view, Decl *invocation);

#endif
