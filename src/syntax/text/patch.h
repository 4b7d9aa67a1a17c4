/* Reading a unified diff, as diff, git and mailers write it: among other text, with colours, with
 * CRLF, or cut short. */
#ifndef WEND_SYNTAX_TEXT_PATCH_H
#define WEND_SYNTAX_TEXT_PATCH_H

#include "base/arena.h"
#include "syntax/text/line_diff.h"

/* The lines below one `@@`. */
typedef struct {
    Strs lines[SIDE_COUNT];     /* context included, without their first column */
    uint32_t first[SIDE_COUNT]; /* line number; of a side without lines, the one that follows */
    uint32_t leading;           /* lines of context */
    uint32_t trailing;
} PatchHunk;

typedef struct {
    Str paths[SIDE_COUNT]; /* as written, without git's `a/` and `b/`; empty where there is no file
                            */
    Str blobs[SIDE_COUNT]; /* the digits of git's `index` line, or empty */
    VEC(PatchHunk) hunks;
} PatchFile;

typedef struct {
    VEC(PatchFile) files; /* in the order in which they apply; a path may come again */
    Str commit;           /* its digits, if the text is of exactly one commit and names it */
    Str message;          /* what stands above the first diff */
    bool has_merge;       /* a combined diff was passed over */
    Arena arena;
} Patch;

/* Does `text` begin with a diff, or hold that of two states of one file? */
bool patch_is_in(Str text);

/* The result points into nothing but itself. */
Patch patch_read(Str text);
void patch_free(Patch *patch);

/* The path in what follows `--- ` or `+++ `, unquoted and without a date. Empty for /dev/null. */
Str patch_read_path(Arena *arena, Str written);

#endif
