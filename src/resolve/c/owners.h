/* Where a declaration belongs, which is not always where it is written. The paths last until
 * the next trim. */
#ifndef WEND_RESOLVE_C_OWNERS_H
#define WEND_RESOLVE_C_OWNERS_H

#include "resolve/c/type.h"

/* The class, enum or namespace that a declaration's qualifier names. */
Type owners_qualifier(Viewpoint *view, Decl *decl);

/* The class of which it is a member, through anonymous members and unscoped enums; or NULL. */
Decl *owners_class(Viewpoint *view, Decl *decl);

/* The path of the namespaces around it, such as "a::b". Anonymous and inline ones do not count. */
Str owners_namespace(Viewpoint *view, Decl *decl);

/* The path of the namespaces that are open at `spot`. */
Str owners_namespace_at(Viewpoint *view, Spot spot);

/* The path that a namespace's own members have. */
Str owners_namespace_inside(Viewpoint *view, Decl *space);

/* Its whole scope as a row gives it. */
Str owners_display(Viewpoint *view, Decl *decl);

/* The named function whose parameters, initialisers or body hold `spot`, or NULL. */
Decl *owners_function(Viewpoint *view, Spot spot);

/* Is it local, be it through the host of its fragment? */
bool owners_is_local(Viewpoint *view, Decl *decl);

/* Does it hold statements: a block, or a fragment that is included in one? */
bool owners_is_block(Viewpoint *view, Decl *scope);

/* Can only its own file, and those that include it, refer to it? */
bool owners_is_internal(Decl *decl);

/* Its kind where it belongs: `A::f` is a method only if `A` is a class. */
Kind owners_kind(Viewpoint *view, Decl *decl);

#endif
