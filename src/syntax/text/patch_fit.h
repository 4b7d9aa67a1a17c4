/* Making a text as it is on one side of a patch, whichever side it is on now. */
#ifndef WEND_SYNTAX_TEXT_PATCH_FIT_H
#define WEND_SYNTAX_TEXT_PATCH_FIT_H

#include "base/buffer.h"
#include "syntax/text/patch.h"

/* Best first. */
typedef enum {
    FIT_EXACT, /* each hunk was found with all its context, though perhaps at other lines */
    FIT_LOOSE, /* some only with less of it */
    FIT_NONE,  /* some not at all; those are left out */
} PatchFit;

/* Rewrites `text`, hunk by hunk: one that is found as the other side has it is replaced. Blanks at
 * the ends of lines do not count, since mailers change them. */
PatchFit patch_fit(const PatchFile *file, DiffSide wanted, Buffer *text);

#endif
