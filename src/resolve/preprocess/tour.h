/* The way that a preprocessor takes through the viewer's includes: which of two places comes first,
 * and whether a file is reached at all. Each file is entered once, and no more conditions are
 * evaluated than a question needs. */
#ifndef WEND_RESOLVE_PREPROCESS_TOUR_H
#define WEND_RESOLVE_PREPROCESS_TOUR_H

#include "resolve/state/files.h"
#include "syntax/c_parser/arithmetic.h"

/* Does the viewer come to `one` before `other`? Both files are among those that it sees. */
bool tour_precedes(Viewpoint *view, TextPlace one, TextPlace other);

/* Is every #include on some way from the viewer to the file in an arm that is kept? */
Truth tour_reaches(Viewpoint *view, const File *file);

#endif
