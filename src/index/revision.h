/* Building the index of a commit. It takes over the work tree's entry of each file that git says is
 * the same there, and reads the others from git. For index/ alone. */
#ifndef WEND_INDEX_REVISION_H
#define WEND_INDEX_REVISION_H

#include "index/crew.h"

/* Indexes the files of the crew's revision that its store lacks. */
bool revision_index(Crew *crew, const Cancel *cancel, Error *error);

#endif
