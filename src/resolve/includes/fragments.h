/* Where a fragment stands. In
 *
 *     enum Colour {
 *     #include "colours.def"
 *     };
 *
 * colours.def is a fragment, and the place of the #include is its host: its names belong there. */
#ifndef WEND_RESOLVE_INCLUDES_FRAGMENTS_H
#define WEND_RESOLVE_INCLUDES_FRAGMENTS_H

#include "resolve/includes/includers.h"

/* Where an #include line stands. */
typedef struct {
    File *file;
    const Directive *directive;
    Spot spot;
} Host;

/* `file` is NULL if the line is no longer there. */
Host fragments_host_at(Viewpoint *view, Inclusion inclusion);

/* The parsed file that `host` includes, if it does so directly in `scope`; else NULL. */
File *fragments_included_in(Viewpoint *view, const Decl *scope, Host host);

/* The same for a directive of `file`. */
Host fragments_host_of(File *file, const Directive *include);

/* If `file` is a fragment, which is included inside a function, class or other scope: the first
 * such place, or that which fragments_adopt() has named. Else NULL. */
const Host *fragments_host(Viewpoint *view, File *file);

/* Makes `host` the place of the fragment `file` until the next trim, or until another is. */
void fragments_adopt(Viewpoint *view, File *file, Host host);

/* The place just outside `scope`: in its parent, or in the host of a fragment. */
Spot fragments_step_out(Viewpoint *view, Decl *scope);

/* Is it named as a header is, and not as a list, a part or a source file? */
bool fragments_is_header(Str path);

#endif
