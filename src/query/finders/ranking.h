/* The best of many scored texts, in memory that follows the number wanted. */
#ifndef WEND_QUERY_FINDERS_RANKING_H
#define WEND_QUERY_FINDERS_RANKING_H

#include "base/arena.h"
#include "base/vec.h"

typedef struct {
    Str text;
    uint32_t score;
} ScoredText;

/* Start zeroed but for `wanted`. */
typedef struct {
    size_t wanted; /* 0 for all */
    VEC(ScoredText) entries;
    uint32_t cut_score; /* what scores less is not among the best */
    Arena arena;
} Ranking;

/* Copies `text`. */
void ranking_add(Ranking *ranking, Str text, uint32_t score);

/* Leaves the wanted entries, best first and then in byte order, each text once. */
void ranking_sort(Ranking *ranking);

void ranking_free(Ranking *ranking);

#endif
