/* How likely a build is to take one declaration, judged by its own look and by the conditions
 * around it. */
#ifndef WEND_RESOLVE_STANDING_H
#define WEND_RESOLVE_STANDING_H

#include "resolve/files.h"

/* An empty body, one that only returns a constant, or `int A::x;`, whose value stands in A. */
bool standing_is_stub(const Decl *decl);

/* Is it a default, weak or under `#if 0`, and so yields to a namesake? */
bool standing_yields(const Decl *decl);

/* Does it stand in `#ifndef X`, where another header that the viewer includes defines X? */
bool standing_is_switched_off(Resolver *resolver, const Decl *decl);

/* Does its file give it, or a twin of it, in every build? */
bool standing_is_unconditional(const Decl *decl);

/* Does its path or a condition name another system or word size than this machine's, while the
 * viewer's path does not? */
bool standing_is_for_other_machine(Resolver *resolver, const Decl *decl);

/* Is its file named for this machine's operating system? */
bool standing_is_for_this_system(const Decl *decl);

#endif
