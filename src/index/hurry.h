/* Indexing first what a question needs, while the first build is under way. For index/ alone. */
#ifndef WEND_INDEX_HURRY_H
#define WEND_INDEX_HURRY_H

#include "index/crew.h"
#include "index/indexer.h"

/* As indexer_hurry_name(), among `files`. */
bool hurry_name(Crew *crew, const ListedFiles *files, Str name, HurryExtent extent,
                const Cancel *cancel, Error *error);

#endif
