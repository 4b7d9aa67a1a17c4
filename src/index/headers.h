/* Indexing first what a file includes, while the first build is under way. Which header an #include
 * means is settled only later, so every likely one is taken. For index/ alone. */
#ifndef WEND_INDEX_HEADERS_H
#define WEND_INDEX_HEADERS_H

#include "index/crew.h"

/* As indexer_hurry_includes(), among the files of `listing`. False when cancelled too. */
bool headers_hurry(Crew *crew, const Listing *listing, Str path, const Includes *includes,
                   const Cancel *cancel, Error *error);

#endif
