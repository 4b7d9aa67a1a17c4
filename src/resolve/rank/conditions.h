/* How likely a build is to take one declaration, judged by its own look and by the conditions
 * around it. */
#ifndef WEND_RESOLVE_RANK_CONDITIONS_H
#define WEND_RESOLVE_RANK_CONDITIONS_H

#include "resolve/state/files.h"

/* Is it a default, weak or under `#if 0`, and so yields to a namesake? */
bool conditions_yields(const Decl *decl);

/* Does it stand in `#ifndef X`, where another header that the viewer includes defines X? */
bool conditions_is_switched_off(Viewpoint *view, const Decl *decl);

/* Does its file give it, or a twin of it, in every build? */
bool conditions_is_unconditional(const Decl *decl);

/* Does its path or a condition name another system or word size than this machine's, while the
 * viewer's path does not? */
bool conditions_is_for_other_machine(Viewpoint *view, const Decl *decl);

/* Is its file named for this machine's operating system? */
bool conditions_is_for_this_system(const Decl *decl);

/* Does the definition stand in `#ifndef name`, to yield to any other? */
bool conditions_is_fallback(const Decl *decl);

#endif
