/* The namespaces in which a name is sought: those around it, and those in use. */
#ifndef WEND_RESOLVE_C_SEARCH_PATH_H
#define WEND_RESOLVE_C_SEARCH_PATH_H

#include "resolve/state/files.h"

typedef struct {
    Str path;
    int level; /* 0 for the innermost; those of one level compete as equals */
} SearchedNamespace;

/* Best first. The items lie in the scratch arena. */
typedef VEC(SearchedNamespace) SearchPath;

/* For a name in the namespace `path` of the file `home`. `directives` are the using-directives of
 * the blocks around it; those of the file count by themselves. */
SearchPath search_path_from(Viewpoint *view, Str path, File *home, const Decls *directives);

/* For `path::name`. */
SearchPath search_path_only(Viewpoint *view, Str path);

#endif
