/* Which file an #include means, when no -I flags say. */
#ifndef WEND_RESOLVE_INCLUDES_INCLUDES_H
#define WEND_RESOLVE_INCLUDES_INCLUDES_H

#include "resolve/state/files.h"

typedef struct {
    FileId id;
    bool is_tied; /* nothing but its path's order put it before a namesake */
} IncludeChoice;

/* The file that `include` means in the file at `from`, or FILE_NONE. `<asm/io.h>` depends on the
 * architecture, which is that of the file at `viewer`. */
IncludeChoice includes_choose(Viewpoint *view, Str viewer, Str from, const Include *include);

static inline FileId includes_find(Viewpoint *view, Str viewer, Str from, const Include *include)
{
    return includes_choose(view, viewer, from, include).id;
}

/* Might another file of the build, with other -I flags, make something else of `include`? */
bool includes_vary(Viewpoint *view, Str from, const Include *include);

/* As includes_find(), for a directive of `file`, as the viewpoint sees it. */
IncludeChoice includes_choose_line(Viewpoint *view, const File *file, const Directive *include);

static inline FileId includes_target(Viewpoint *view, const File *file, const Directive *include)
{
    return includes_choose_line(view, file, include).id;
}

/* Has `includer` an #include line that leads to `id`? */
bool includes_directly(Viewpoint *view, Str viewer, FileId includer, FileId id);

#endif
