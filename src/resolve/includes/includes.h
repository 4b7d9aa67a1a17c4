/* Which file an #include means, when no -I flags say. */
#ifndef WEND_RESOLVE_INCLUDES_INCLUDES_H
#define WEND_RESOLVE_INCLUDES_INCLUDES_H

#include "resolve/state/files.h"

/* The file that `include` means in the file at `from`, or FILE_NONE. `<asm/io.h>` depends on the
 * architecture, which is that of the file at `viewer`. */
FileId includes_find(Viewpoint *view, Str viewer, Str from, const Include *include);

/* Might another file of the build, with other -I flags, make something else of `include`? */
bool includes_vary(Viewpoint *view, Str from, const Include *include);

/* As includes_find(), for a directive of `file`, as the viewpoint sees it. */
FileId includes_target(Viewpoint *view, const File *file, const Directive *include);

/* Has `includer` an #include line that leads to `id`? */
bool includes_directly(Viewpoint *view, Str viewer, FileId includer, FileId id);

#endif
