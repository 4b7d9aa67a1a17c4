/* Whether the build keeps an arm of an #if. Its condition is evaluated as the viewer reads the
 * file, or by the file alone if the viewer does not include it. */
#ifndef WEND_RESOLVE_PREPROCESS_ARMS_H
#define WEND_RESOLVE_PREPROCESS_ARMS_H

#include "resolve/state/files.h"
#include "syntax/c_parser/arithmetic.h"

/* Of the arm within its group: its own condition holds, and no earlier one does. */
Truth arms_own(Viewpoint *view, File *file, const Directive *arm);

/* Of the arm, which may be NULL, and of those around it, as far out as the first that also holds
 * `given`, a position in the file that is taken to be kept. That may be NULL. */
Truth arms_nested(Viewpoint *view, File *file, const Directive *arm, const char *given);

/* Of all the arms around a place. */
Truth arms_at(Viewpoint *view, TextPlace place);

#endif
