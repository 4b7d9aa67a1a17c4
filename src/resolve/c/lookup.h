/* Finding a name from a place, as the compiler does: outward through blocks, classes and
 * namespaces. Macros are not looked at here. */
#ifndef WEND_RESOLVE_C_LOOKUP_H
#define WEND_RESOLVE_C_LOOKUP_H

#include "resolve/c/search_path.h"
#include "resolve/c/type.h"

/* Only as far as the enclosing function. */
Matches lookup_local(Viewpoint *view, Spot spot, Str name, Want want);

/* `bindings` are those of the templates around the spot, where they are known. None, with
 * `any_member`, means that a base which is unknown may have it. */
Matches lookup_name(Viewpoint *view, Spot spot, Str name, Want want, const Bindings *bindings);

/* `scope::name`. */
Matches lookup_qualified(Viewpoint *view, Spot spot, Type scope, Str name, Want want);

/* The members that the name at `spot` may be when its receiver is unknown, likeliest first. */
Matches lookup_any_member(Viewpoint *view, Spot spot, Want want);

/* Appends what a using-declaration names. */
void lookup_using(Viewpoint *view, Match using, Want want, Matches *out);

/* The class whose method holds `spot`, const if the method is; else an unknown type. */
Type lookup_this(Viewpoint *view, Spot spot);

/* What stands at the level of a file or namespace. If `exact`, only those on `spaces` count; else
 * any that the viewer sees are a last resort. `home` is the file in which the name stands. */
Matches lookup_global(Viewpoint *view, Str name, Want want, const SearchPath *spaces, File *home,
                      bool exact);

/* The likeliest body of a record or enum that is only declared; else `declared` itself.
 * members_complete() remembers the answer. */
Decl *lookup_definition_of_type(Viewpoint *view, Decl *declared);

/* As lookup_name(), but past the locals and the members: how `a + b` finds a free `operator+`. */
Matches lookup_in_namespaces(Viewpoint *view, Spot spot, Str name);

#endif
