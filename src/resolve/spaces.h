/* The namespaces in which a name is sought: those around it, and those in use. */
#ifndef WEND_RESOLVE_SPACES_H
#define WEND_RESOLVE_SPACES_H

#include "resolve/files.h"

typedef struct {
    Str path;
    int level; /* 0 for the innermost; those of one level compete as equals */
} SearchedSpace;

/* Best first. The items lie in the scratch arena. */
typedef VEC(SearchedSpace) SearchPath;

/* For a name in the namespace `path` of the file `home`. `directives` are the using-directives of
 * the blocks around it; those of the file count by themselves. */
SearchPath spaces_from(Resolver *resolver, Str path, File *home, const Decls *directives);

/* For `path::name`. */
SearchPath spaces_only(Resolver *resolver, Str path);

#endif
