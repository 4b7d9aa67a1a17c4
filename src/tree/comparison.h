/* Which files differ between two commits, or between a commit and the work tree. */
#ifndef WEND_TREE_COMPARISON_H
#define WEND_TREE_COMPARISON_H

#include "syntax/text/patch.h"
#include "tree/repository.h"

/* Without a commit before, everything is new. Without one after, that side is the work tree. */
typedef struct {
    ObjectId commits[SIDE_COUNT];
} Comparison;

/* One side of a file that may differ. */
typedef struct {
    Str path; /* below the root; empty where there is no such file */
    Str blob; /* its digits; empty in the work tree */
    enum { CONTENT_FILE, CONTENT_LINK, CONTENT_SUBMODULE } content;
} FileSide;

typedef struct {
    FileSide sides[SIDE_COUNT];
    bool is_certain; /* else only the contents can tell whether anything differs */
} FilePair;

typedef VEC(FilePair) FilePairs;

/* Reads what `git diff` takes: `A`, `A..B`, `A...B` or `A^!`. Nothing stands for `HEAD`. */
bool comparison_parse(Repository *repository, Str revisions, Comparison *comparison,
                      const Cancel *cancel, Error *error);

/* Appends the files, with their text in `arena`. Renames are followed, and the work tree has its
 * untracked files. */
bool comparison_list(Repository *repository, const Comparison *comparison, Arena *arena,
                     FilePairs *pairs, const Cancel *cancel, Error *error);

/* Replaces `text` with a side's contents: nothing if there is no file, a link's target, or a
 * submodule's commit. A failure gives its bare cause. */
bool comparison_read(Repository *repository, const FileSide *side, Buffer *text,
                     const Cancel *cancel, Error *error);

/* Appends the paths of the tracked files whose copy in the work tree may not be that of `commit`.
 */
bool comparison_list_suspects(Repository *repository, const ObjectId *commit, Arena *arena,
                              Strs *paths, const Cancel *cancel, Error *error);

#endif
