/* Who last changed each line of a file, according to git. */
#ifndef WEND_TREE_BLAME_H
#define WEND_TREE_BLAME_H

#include "base/arena.h"
#include "base/error.h"
#include "base/pool.h"
#include "tree/repository.h"

/* Its text is the repository's, so untrusted. */
typedef struct {
    Str id; /* all its hex digits */
    Str author;
    int64_t author_time; /* seconds since 1970 */
    Str summary;
    Str path; /* of the file then, from the root */
} BlameCommit;

typedef struct {
    const BlameCommit **lines; /* `lines[0]` is for line 1; NULL where a line is not committed */
    size_t len;
    uint32_t *numbers; /* that each line had in its commit */
} Blame;

/* Blames the file at `path`, absolute or relative to `root`, whose present contents are `text`,
 * from `revision` back, or from HEAD if that is zeroed. The result is in `arena`, and is numbered
 * by the lines of `text`, edited or not. It can take many seconds. No command in the repository's
 * configuration is run. */
bool blame_read(Str root, const ObjectId *revision, Str path, Str text, Arena *arena, Blame *blame,
                const Cancel *cancel, Error *error);

#endif
