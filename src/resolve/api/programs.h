/* The separate programs of one tree. client/ and server/ may each define `load_options`, and
 * declare it in a header of their own. The linker never sees both, so for a file of one, the
 * other's lines are at best possible. */
#ifndef WEND_RESOLVE_API_PROGRAMS_H
#define WEND_RESOLVE_API_PROGRAMS_H

#include "resolve/state/matches.h"

/* What tells the viewer's program from others, for one function or variable. Zeroed, nothing does.
 */
typedef struct {
    bool has_rivals; /* several files define it */
    bool is_own;     /* the viewer is one of them */
    Files headers;   /* those that the viewer sees it declared in, if its definition does too */
} Program;

/* `sorted` has all the declarations of one entity, best first. */
Program programs_of_viewer(Viewpoint *view, Matches sorted);

/* Does `decl`, which is one of them, belong to another program? */
bool programs_exclude(Viewpoint *view, const Program *program, const Decl *decl);

#endif
