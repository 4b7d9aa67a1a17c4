/* Indexing first what a question needs, while the first build is under way. For index/ alone. */
#ifndef WEND_INDEX_HURRY_H
#define WEND_INDEX_HURRY_H

#include "index/crew.h"

/* As indexer_hurry_name(), among `files`. */
bool hurry_name(Crew *crew, const ListedFiles *files, Str name, const Cancel *cancel, Error *error);

/* As indexer_hurry_includes(), among `files`. */
bool hurry_includes(Crew *crew, const ListedFiles *files, const Includes *includes,
                    const Cancel *cancel, Error *error);

#endif
