/* Where the names of a search stand in one file's text, in code or not. */
#ifndef WEND_QUERY_SEARCH_HITS_H
#define WEND_QUERY_SEARCH_HITS_H

#include "match/word.h"
#include "query/search/search.h"

typedef struct {
    uint32_t offset;
    uint32_t name;      /* its number */
    const OwnSite *own; /* or NULL */
} Hit;

/* For one thread. Start zeroed. */
typedef struct {
    VEC(Hit) hits; /* in order, an own site before any other hit at its place */
    Map scanners;  /* by the hash of their name */
    WordScanner *any_word;
    Offsets offsets;
} HitFinder;

/* Replaces `hits`. Idle names have none. */
bool hit_finder_run(HitFinder *finder, const Search *search, const Source *source, Error *error);

void hit_finder_free(HitFinder *finder);

#endif
