/* The names that a scope holds, and those that a class inherits. */
#ifndef WEND_RESOLVE_C_MEMBERS_H
#define WEND_RESOLVE_C_MEMBERS_H

#include "resolve/c/type.h"

typedef VEC(Type) Types;

/* Appends what a class or enum itself declares under `name`: also in its anonymous members and
 * unscoped enums, by macros, and in the files that it includes. */
void members_own(Viewpoint *view, Decl *scope, const Bindings *bindings, Str name, Want want,
                 Matches *out);

/* The members of a type under `name`, its own or else its bases'. If there are none, `outside` says
 * that a base from outside the tree may have it, and `doubtful` that an unknown one may. */
Matches members_find(Viewpoint *view, Type owner, Str name, Want want);

/* Is it no member, but the macro in `struct { ... } __packed;`, which the parser takes for one? */
bool members_is_attribute(Viewpoint *view, Decl *decl);

/* The direct bases. The items lie in the scratch arena. */
Types members_bases(Viewpoint *view, Type record);

/* `record` as a type of its own, whose template parameters are not bound. */
Type members_self(Decl *record);

/* The definition of a record or enum that may be only declared; else `record` itself. */
Decl *members_complete(Viewpoint *view, Decl *record);

/* How many steps lead from `derived` up to `base`: 0 if they are one, -1 if none does. If `found`
 * is not NULL, it gets the base as it is bound there. */
int members_distance(Viewpoint *view, Type derived, Decl *base, Type *found);

/* Might the class have a base that members_distance() cannot see? */
bool members_has_unknown_base(Viewpoint *view, Type type);

#endif
