/* Scopes as text, such as "outer::inner". New text lies in the scratch arena. */
#ifndef WEND_RESOLVE_STATE_SCOPE_PATH_H
#define WEND_RESOLVE_STATE_SCOPE_PATH_H

#include "resolve/state/resolver.h"

/* "outer::name", or whichever is not empty. */
Str scope_path_join(Viewpoint *view, Str outer, Str name);

/* Without its last part. */
Str scope_path_parent(Str path);

/* A tag's scope without its anonymous parts. */
Str scope_path_without_anonymous(Viewpoint *view, Str scope);

/* Does `scope` end in the whole parts of `ending`? */
bool scope_path_ends_in(Str scope, Str ending);

#endif
