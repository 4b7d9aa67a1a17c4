/* Candidates in groups, so that an occurrence costs the same however many of them share its name.
 */
#ifndef WEND_QUERY_UNUSED_NAMESAKES_H
#define WEND_QUERY_UNUSED_NAMESAKES_H

#include "query/unused/candidate.h"

typedef struct CandidateLink CandidateLink;
typedef struct NamesakeGroup NamesakeGroup;

struct CandidateLink {
    UnusedCandidate *candidate;
    CandidateLink *next;
    atomic_uchar reason; /* at the head of a list: all in it have this reason or a stronger one */
};

/* The candidates of one name, kind and language that the same files can refer to. */
struct NamesakeGroup {
    Str name;
    const UnusedCandidate *sample;
    bool is_of_one_file;
    CandidateLink *all;
    CandidateLink *alternatives;       /* those that have an `alternative` */
    CandidateLink *_Atomic first_open; /* those before it in `all` are used */
    NamesakeGroup *next;               /* of the same name */
};

/* Once it is made, any thread may use it. */
typedef struct {
    VEC(NamesakeGroup *) names; /* the first group of each */
    Map by_name;
    Map groups;
    Map lists; /* of a group's candidates: by entity key, and by scope for those with twins */
    Arena arena;
} NamesakeTable;

NamesakeTable namesakes_group(const UnusedCandidates *candidates);
void namesakes_free(NamesakeTable *table);

/* Is any of them still without a use? */
bool namesakes_are_open(NamesakeGroup *group);

/* Each gives `reason` to some of a group: to all; to those that `key` is a use of; and to those
 * in an arm of an #if, which another build may have in the place of `meant`. */
void namesakes_mark_all(NamesakeGroup *group, UseReason reason);
void namesakes_mark_entity(const NamesakeTable *table, const NamesakeGroup *group, EntityKey key,
                           UseReason reason);
void namesakes_mark_twins(const NamesakeTable *table, const NamesakeGroup *group,
                          const Entity *meant, UseReason reason);

#endif
