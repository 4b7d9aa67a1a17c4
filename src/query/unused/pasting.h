/* Might a macro paste a name together, so that no code need spell it? */
#ifndef WEND_QUERY_UNUSED_PASTING_H
#define WEND_QUERY_UNUSED_PASTING_H

#include "base/map.h"
#include "resolve/api/resolve.h"

/* For the names that one file defines. Start it zeroed but for the first three. It lasts no longer
 * than until the resolver is trimmed. */
typedef struct {
    const Snapshot *snapshot;
    Resolver *resolver;
    Str path;

    bool is_read;
    Map arguments; /* by a word that is a whole argument in the file: what it is passed to */
    Map pasters;   /* by name: whether it is a macro that pastes */
    Arena arena;
} Pasting;

bool pasting_may_make(Pasting *pasting, Str name);

void pasting_free(Pasting *pasting);

#endif
