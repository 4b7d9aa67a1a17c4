/* The files of the tree that a patch is about, and their texts before and after it. The tree may
 * have the patch applied or not, and may have moved on since. */
#ifndef WEND_QUERY_CHANGES_PATCHED_H
#define WEND_QUERY_CHANGES_PATCHED_H

#include "store/snapshot.h"
#include "syntax/text/patch_fit.h"

/* A diff, among those of one file. */
typedef struct PatchStep {
    const PatchFile *diff;
    struct PatchStep *earlier;
    struct PatchStep *later;
} PatchStep;

typedef struct {
    Str path; /* in the tree; or where the file would be, if the tree lacks it */
    PatchStep *first;
    PatchStep *last;
    Str blobs[SIDE_COUNT]; /* before the first diff and after the last, where the patch names them
                            */
    bool exists[SIDE_COUNT];
    bool is_guess; /* only the end of its path fits, and that may be chance */
} PatchedFile;

typedef struct {
    PatchedFile *items;
    size_t len;
} PatchedFiles;

typedef struct {
    Buffer sides[SIDE_COUNT];
    Buffer present; /* empty if the tree lacks the file */
    PatchFit fit;
} PatchedTexts;

/* In `arena`, and pointing into `patch`. Paths start at the root, or else at the absolute `start`.
 */
PatchedFiles patched_list(const Snapshot *snapshot, Str start, const Patch *patch, Arena *arena);

/* From the tree's text. Where the patch does not fit that, from the blobs that it names. */
PatchedTexts patched_read(const Snapshot *snapshot, const PatchedFile *file, const Cancel *cancel);
void patched_free_texts(PatchedTexts *texts);

/* Takes out of `text` what it has of the patch. */
PatchFit patched_undo(const PatchedFile *file, Buffer *text);

#endif
