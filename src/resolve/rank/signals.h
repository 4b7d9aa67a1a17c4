/* Putting namesakes in order where the language leaves a tie. One table of named signals does that
 * for every language and query: the first signal that differs decides, and --explain names it. */
#ifndef WEND_RESOLVE_RANK_SIGNALS_H
#define WEND_RESOLVE_RANK_SIGNALS_H

#include "resolve/state/files.h"

typedef enum {
    RANK_DEFINITIONS, /* a definition comes before a declaration */
    RANK_LOOKUP,      /* a prototype that is in sight stands for its definition */
} RankMode;

/* What is common to the candidates that are compared. Fill in the first four. */
typedef struct {
    Viewpoint *view;
    const File *from; /* where the name stands; NULL if it was asked for by name */
    Str origin;       /* the path of a file, from which nearness is measured; may be empty */
    RankMode mode;
    bool asks_build;    /* the compile commands have a say */
    bool asks_includes; /* and so have the conditions on the way to each file */
    uint32_t most_uses; /* of any candidate */
    Files headers;      /* those in sight that declare a candidate */
} Ranker;

/* How much it says that a signal differs. The table has them in this order. */
typedef enum {
    SIGNAL_BUILD,  /* the configuration leaves out the one that scores lower; it is still listed */
    SIGNAL_FIRM,   /* a build does not take the one that scores lower */
    SIGNAL_LIKELY, /* few builds take it */
    SIGNAL_WEAK,
} SignalStrength;

Candidate signals_candidate_of(const Decl *decl);

/* Fills in the rest of `ranker`, for these candidates. */
void signals_prepare(Ranker *ranker, const Candidate *candidates, size_t count);

/* Sorts best first, and sets each one's `evidence`. Equal ones are in the order of their places. */
void signals_sort(Ranker *ranker, Candidate *candidates, size_t count);

/* By the signals of that strength alone: above 0 if `one` is the better, below 0 if `other` is. */
int signals_compare(const Ranker *ranker, SignalStrength strength, const Candidate *one,
                    const Candidate *other);

/* Can any file link to it: is it a function or a variable, and not static? */
static inline bool signals_is_external(const Candidate *candidate)
{
    return !candidate->is_static &&
           (candidate->kind == KIND_FUNCTION || candidate->kind == KIND_VARIABLE);
}

/* Above 0 if its file includes a header in which the viewer sees it declared. More if the file is
 * named after that header too, or after the thing itself. */
uint64_t signals_kinship(const Ranker *ranker, const Candidate *it);

/* The words for bit number `EVIDENCE_FIRST_SIGNAL + number` of some evidence. */
const char *signals_phrase(int number);

#endif
