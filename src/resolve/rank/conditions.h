/* How likely a build is to take one declaration, judged by its own look and by the conditions
 * around it. */
#ifndef WEND_RESOLVE_RANK_CONDITIONS_H
#define WEND_RESOLVE_RANK_CONDITIONS_H

#include "resolve/state/files.h"
#include "syntax/c_parser/arithmetic.h"

/* Has anything been said of the build, by options, files or the viewer's compile command? */
bool conditions_are_configured(Viewpoint *view);

/* Does the build keep the arms around it? */
Truth conditions_keep(Viewpoint *view, const Decl *decl);

/* And does it include or link its file too? That costs more, so ask only among rivals. */
Truth conditions_build(Viewpoint *view, const Decl *decl);

/* Is it surely left out? Its file is asked about only if a configuration was given. */
bool conditions_is_shut_out(Viewpoint *view, const Decl *decl);

/* Does it stand in `#ifndef X`, where some builds have defined X before? */
bool conditions_is_switched_off(Viewpoint *view, const Decl *decl);

/* Is it a default, weak or under `#if 0`, and so yields to a namesake? */
bool conditions_yields(const Decl *decl);

/* Does its file give it, or a twin of it, in every build? */
bool conditions_is_unconditional(const Decl *decl);

/* Does its path name another system or word size, or would a usual compiler here leave its arm out,
 * while the viewer's path names no such thing? */
bool conditions_is_for_other_machine(Viewpoint *view, const Decl *decl);

/* Is its file named for this machine's operating system? */
bool conditions_is_for_this_system(const Decl *decl);

/* Does the definition stand in `#ifndef name`, to yield to any other? */
bool conditions_is_fallback(const Decl *decl);

#endif
