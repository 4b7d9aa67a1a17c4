/* From a name to the uses of macros that define it. The index does not hold `sys_read`, but it
 * holds clues: that `read` is passed to SYSCALL_DEFINE3 in some file, and that a macro pastes
 * `sys_`. The uses that the clues point to are expanded, with today's #defines. */
#ifndef WEND_RESOLVE_MACROS_CLUES_H
#define WEND_RESOLVE_MACROS_CLUES_H

#include "resolve/state/matches.h"

typedef enum {
    CLUES_VISIBLE, /* only in files that the viewer sees */
    CLUES_LIKELY,  /* anywhere, but pasted only from a piece that a macro spells whole */
    CLUES_ANYWHERE,
} ClueRange;

/* Appends, in the scratch arena, the declarations of `name` that macros make. */
void clues_find(Viewpoint *view, Str name, ClueRange how, Decls *out);

/* The parts of `name` that a macro may be given to paste it from: the `volume` of `volume_show`, if
 * some macro pastes `_show`. They lie in the scratch arena. */
Strs clues_pasted_parts(Viewpoint *view, Str name);

/* Appends those that stand spelled out in the body of a macro. */
void clues_find_in_bodies(Viewpoint *view, Str name, bool only_visible, Decls *out);

/* A list that is included in many places defines something in only some. If `token` names nothing
 * in the usual host, this adopts one in which it does. */
void clues_choose_host(Viewpoint *view, Decl *invocation, const Token *token);

#endif
