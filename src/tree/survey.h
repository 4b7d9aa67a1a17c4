/* Looking at many files on all processors: those below a folder, or those in a list.
 * For tree/ alone. */
#ifndef WEND_TREE_SURVEY_H
#define WEND_TREE_SURVEY_H

#include "tree/listing.h"

typedef struct {
    const Tree *tree;
    const Cancel *cancel;
    Listing *listing; /* gets the files */
    Strs also;        /* the settings' folders that lie outside the root and each other, real */
    Str own_folder;   /* as a path in the tree, or empty */
    int root;         /* open, or -1 */
    bool names_only;  /* a walk need not give stamps and sizes */
    Arena arena;
} Survey;

/* False if the root cannot be read. Either way, call survey_end(). */
bool survey_start(Survey *survey, Listing *listing, const Tree *tree, const Cancel *cancel,
                  Error *error);
void survey_end(Survey *survey);

/* Adds all that is below `folder`, a path in the tree. */
void survey_walk(Survey *survey, Str folder);

/* Adds each of `paths` that exists, unless a link leads to it. Appends those that are folders to
 * `folders`, if that is not NULL. */
void survey_paths(Survey *survey, const Strs *paths, Strs *folders);

#endif
