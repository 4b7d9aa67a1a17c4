/* Which machine a path is for, as `arch/arm64/mm/init.c` is for arm64. */
#ifndef WEND_RESOLVE_INCLUDES_ARCHITECTURES_H
#define WEND_RESOLVE_INCLUDES_ARCHITECTURES_H

#include "resolve/state/files.h"

/* The folder in `path` that is named for an architecture, or stands among such, or empty. */
Str architectures_of_path(Viewpoint *view, Str path);

/* The path that `path` stands in for: `include/asm/io.h` for `arch/x86/include/asm/io.h`. */
Str architectures_strip(Viewpoint *view, Str path);

/* 1 if `path` is for the architecture of the file at `viewer`; -1 if it is for another; else 0. A
 * viewer whose path names none is for that of the configuration or the compile commands, or else
 * for this machine's. */
int architectures_fit_for(Viewpoint *view, Str viewer, Str path);

static inline int architectures_fit(Viewpoint *view, Str path)
{
    return architectures_fit_for(view, viewpoint_path(view), path);
}

/* The machine that the viewer is read for, by the same rule. NULL for one that wend does not know.
 */
const Machine *architectures_machine(Viewpoint *view);

#endif
