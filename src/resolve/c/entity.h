/* Which declarations are one thing: a prototype, its definition and their #if twins. */
#ifndef WEND_RESOLVE_C_ENTITY_H
#define WEND_RESOLVE_C_ENTITY_H

#include "resolve/c/type.h"

/* The same for all declarations of one thing, from wherever it is asked. */
EntityKey entity_key(Viewpoint *view, Decl *decl);

/* The declaration in its class of a member that is defined outside it; else `decl`. */
Decl *entity_in_class(Viewpoint *view, Decl *decl);

/* Can other files refer to it without including its file? */
bool entity_is_linked(Viewpoint *view, Decl *decl);

/* The functions that stand in for a macro in other arms of an #if, or the macros for a function. */
void entity_twins(Viewpoint *view, Decl *decl, Decls *out);

/* `typedef struct _Door Door;`, which any header may repeat. All that do are one entity. */
bool entity_is_forward_alias(const Decl *decl);

#endif
