/* The uses of a name that no text spells, since a macro pastes it together: `SHOW(volume)` calls
 * `volume_show`. */
#ifndef WEND_RESOLVE_API_PASTED_H
#define WEND_RESOLVE_API_PASTED_H

#include "resolve/state/results.h"

typedef struct {
    Site site; /* at the spelled part */
    Entities meanings;
} PastedUse;

typedef VEC(PastedUse) PastedUses;

/* They are sought in all files that hold a rare part. A common part is sought only where the name
 * is declared, and where it is passed to a macro outside functions if such files are few. `entity`
 * may be NULL; if not, only the files that can refer to it count. They last until the next trim. */
PastedUses pasted_find(Resolver *resolver, Str name, const Entity *entity);

#endif
