/* Which files can refer to a declaration. A function can be named from anywhere. A `static` one, or
 * a macro of a source file, only from the files that are compiled along with that file; a local
 * only from its function, and the fragments included there. */
#ifndef WEND_RESOLVE_API_REACH_H
#define WEND_RESOLVE_API_REACH_H

#include "resolve/state/files.h"

/* Can code in `file` refer to `decl`? */
bool reach_admits(Viewpoint *view, Decl *decl, const File *file);

/* As resolve_reach(). */
bool reach_list(Resolver *resolver, const Entity *entity, Strs *paths);

/* Drops those of `files` that are not compiled along with the source file at `path`. */
void reach_keep_sharers(Resolver *resolver, Str path, FileIds *files);

#endif
