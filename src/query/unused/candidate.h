/* A definition that may be unused, with all that is needed to tell whether an occurrence means it.
 */
#ifndef WEND_QUERY_UNUSED_CANDIDATE_H
#define WEND_QUERY_UNUSED_CANDIDATE_H

#include "query/unused/reason.h"
#include "resolve/api/resolve.h"

/* It keeps nothing of a resolver's, so any thread may compare an occurrence with it. */
typedef struct {
    FileId file;
    uint32_t offset;
    const Language *language;
    Kind kind;
    Str scope;
    uint8_t member_sort;
    bool is_conditional;
    Str alternative; /* see resolve_alternative() */

    /* A use of any of these is a use of it: itself, the methods that it overrides, its typedefs. */
    const EntityKey *keys;
    size_t key_count;
    const Str *names; /* as such a use may spell them */
    size_t name_count;

    /* Unless `reach` is NULL, only those files can refer to it. */
    const FileId *reach;
    size_t reach_count;

    atomic_uchar reason; /* the strongest UseReason so far */
} UnusedCandidate;

typedef VEC(UnusedCandidate *) UnusedCandidates;

/* The candidate for `entity`, which `site` defines, in `arena`. Its reason may be a use already. */
UnusedCandidate *candidate_new(Resolver *resolver, const Site *site, const Entity *entity,
                               Arena *arena);

/* Works out its `reach`, which is worth the cost only once its own file has shown no use. */
void candidate_find_reach(UnusedCandidate *candidate, Resolver *resolver, const Snapshot *snapshot,
                          const Site *site, const Entity *entity, Arena *arena);

/* A copy that has all of its parts in `arena`. */
UnusedCandidate *candidate_copy(const UnusedCandidate *candidate, Arena *arena);

/* Raises `*strongest` to `reason`, from any thread. */
void candidate_raise_reason(atomic_uchar *strongest, UseReason reason);

static inline UseReason candidate_reason(const UnusedCandidate *candidate)
{
    return (UseReason)atomic_load(&candidate->reason);
}

/* Is it a function, a method, a variable or a label, which a linker knows by name? */
bool candidate_is_symbol(const UnusedCandidate *candidate);

/* Does code in `language` use its names as its own language does? C and C++ are alike. */
bool candidate_is_like(const UnusedCandidate *candidate, const Language *language);

/* Could a file in `language` refer to it? */
bool candidate_is_seen_in(const UnusedCandidate *candidate, const Language *language);

#endif
