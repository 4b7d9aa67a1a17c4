/* Macros that are only another name for something:
 *
 *     #define squeeze lib_squeeze       a call of `squeeze` calls `lib_squeeze`
 *     #define state common.state        `p->state = 1` writes a member of `common`
 *
 * After the first, `int squeeze(int n) {...}` defines `lib_squeeze`, though the index has
 * `squeeze`. */
#ifndef WEND_RESOLVE_C_ALIASES_H
#define WEND_RESOLVE_C_ALIASES_H

#include "resolve/c/type.h"

/* What the name at `spot` stands for, where it means one of `macros`. None if that is no alias. */
Matches aliases_follow(Viewpoint *view, Spot spot, Matches macros);

/* Appends the names of the macros that are aliases for `name`. */
void aliases_of(Viewpoint *view, Str name, Strs *out);

/* The name that such a macro makes of the one that `decl` spells, or empty. */
Str aliases_real_name(Viewpoint *view, Decl *decl);

/* What is declared under such a name, for a `name` that nothing declares as it is spelled. */
Matches aliases_declared(Viewpoint *view, Spot spot, Str name);

/* The member of `type` that such a macro's path leads to, or none. */
Matches aliases_member(Viewpoint *view, Type type, const Decl *macro);

#endif
