/* A definition for which no use has been found so far, and what an occurrence says of it. */
#ifndef WEND_QUERY_UNUSED_SUSPECT_H
#define WEND_QUERY_UNUSED_SUSPECT_H

#include "query/core/sweep.h"

/* It keeps nothing of a resolver's. Any thread may weigh an occurrence against it. */
typedef struct {
    Row row;
    FileId home;
    const Language *language;
    Kind kind;
    uint8_t member_sort;
    bool is_conditional;
    Str alternative; /* see resolve_alternative() */

    /* A use of any of these is a use of it: itself, the methods that it overrides, its typedefs. */
    const EntityKey *keys;
    size_t key_count;
    const Str *names; /* as such a use may spell them */
    size_t name_count;

    bool is_anywhere; /* else only the files in `reach` can refer to it */
    const FileId *reach;
    size_t reach_count;

    atomic_bool is_used;
    atomic_bool is_doubted; /* an occurrence may mean it, though the resolver does not say so */
} Suspect;

typedef VEC(Suspect *) Suspects;

/* Appends the definitions of a file, but for those that are used without being named. */
void suspects_find(Worker *worker, Source *source, Arena *arena, Suspects *out);

/* A copy that has all of its parts in `arena`. Its line's text stays where it is. */
Suspect *suspect_copy(const Suspect *suspect, Arena *arena);

/* Could code in that file, which is in `language`, refer to it? */
bool suspect_is_seen_from(const Suspect *suspect, FileId file, const Language *language);

/* Notes what follows from a use of one of its names in `source`, which may have these meanings. */
void suspect_weigh(Suspect *suspect, Resolver *resolver, const Source *source, Entities meanings);

#endif
