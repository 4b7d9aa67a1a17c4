/* Finding a name from a place, as the compiler does: outward through blocks, classes and
 * namespaces. Macros are not looked at here. */
#ifndef WEND_RESOLVE_LOOKUP_H
#define WEND_RESOLVE_LOOKUP_H

#include "resolve/type.h"

/* Only as far as the enclosing function. */
Matches lookup_local(Resolver *resolver, Spot spot, Str name, Want want);

/* `bindings` are those of the templates around the spot, where they are known. */
Matches lookup_name(Resolver *resolver, Spot spot, Str name, Want want, const Bindings *bindings);

/* `scope::name`. */
Matches lookup_qualified(Resolver *resolver, Spot spot, Type scope, Str name, Want want);

/* The members that the name at `spot` may be when its receiver is unknown, likeliest first. */
Matches lookup_any_member(Resolver *resolver, Spot spot);

/* Appends what a using-declaration names. */
void lookup_using(Resolver *resolver, Match using, Want want, Matches *out);

/* The class whose method holds `spot`, const if the method is; else an unknown type. */
Type lookup_this(Resolver *resolver, Spot spot);

/* The namespaces in which a name is sought, best first. Those of one level compete as equals. */
typedef struct {
    Str path;
    int level;
} SearchedSpace;

typedef VEC(SearchedSpace) SearchPath;

/* What stands at the level of a file or namespace. If `exact`, only those on `spaces` count; else
 * any that the viewer sees are a last resort. `home` is the file in which the name stands. */
Matches lookup_global(Resolver *resolver, Str name, Want want, const SearchPath *spaces, File *home,
                      bool exact);

/* The records and enums with a body under that name in the scope "a::B", best first. */
Matches lookup_definitions_of_type(Resolver *resolver, Str name, Str scope, File *home);

#endif
