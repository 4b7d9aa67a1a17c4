/* Where a declaration belongs, which is not always where it is written. The paths last until
 * the next trim. */
#ifndef WEND_RESOLVE_SCOPES_H
#define WEND_RESOLVE_SCOPES_H

#include "resolve/type.h"

/* The place just outside `scope`: in its parent, or in the host of a fragment. */
Spot scopes_outside(Resolver *resolver, Decl *scope);

/* The class, enum or namespace that a declaration's qualifier names. */
Type scopes_qualifier(Resolver *resolver, Decl *decl);

/* The class of which it is a member, through anonymous members and plain enums; or NULL. */
Decl *scopes_class(Resolver *resolver, Decl *decl);

/* The path of the namespaces around it, such as "a::b". Anonymous and inline ones do not count. */
Str scopes_namespace(Resolver *resolver, Decl *decl);

/* The path of the namespaces that are open at `spot`. */
Str scopes_namespace_at(Resolver *resolver, Spot spot);

/* The path that a namespace's own members have. */
Str scopes_namespace_inside(Resolver *resolver, Decl *space);

/* Its whole scope as a row gives it. */
Str scopes_display(Resolver *resolver, Decl *decl);

/* The named function whose parameters, initialisers or body hold `spot`, or NULL. */
Decl *scopes_function(Resolver *resolver, Spot spot);

/* Is it local, be it through the host of its fragment? */
bool scopes_is_local(Resolver *resolver, Decl *decl);

/* Does it hold statements: a block, or a fragment that is included in one? */
bool scopes_is_block(Resolver *resolver, Decl *scope);

/* Can only its own file, and those that include it, refer to it? */
bool scopes_is_internal(Decl *decl);

/* Its kind where it belongs: `A::f` is a method only if `A` is a class. */
Kind scopes_kind(Resolver *resolver, Decl *decl);

/* "outer::name", or whichever is not empty. */
Str scopes_join(Resolver *resolver, Str outer, Str name);

/* Without its last part. */
Str scopes_parent_path(Str path);

#endif
