/* The objects in a tree's git repository. Any thread may call.
 *
 * Names reach git on its standard input, so none can be taken for an option. */
#ifndef WEND_TREE_REPOSITORY_H
#define WEND_TREE_REPOSITORY_H

#include "base/arena.h"
#include "base/buffer.h"
#include "base/error.h"
#include "base/pool.h"

enum { OBJECT_DIGITS_MAX = 64, OBJECT_DIGITS_SHOWN = 8 };

/* All the hex digits of a hash. A zeroed one stands for no object. */
typedef struct {
    char digits[OBJECT_DIGITS_MAX + 1];
} ObjectId;

typedef struct Repository Repository;

/* Of the tree at the absolute `root`, which may lie below the top of its work tree. It runs no git
 * until it is asked something. The caller holds the one reference. */
Repository *repository_new(Str root);
Repository *repository_retain(Repository *repository);

/* Takes NULL. */
void repository_release(Repository *repository);

Str repository_root(const Repository *repository);

/* The commit that `name` means to git: `v1.2`, `HEAD~3`. A failure names its cause: there is no git
 * or no such revision, or the clone is shallow or partial. So do those below. */
bool repository_find_commit(Repository *repository, Str name, ObjectId *commit,
                            const Cancel *cancel, Error *error);

/* Its first parent, which is zeroed if history begins with it. */
bool repository_find_parent(Repository *repository, const ObjectId *commit, ObjectId *parent,
                            const Cancel *cancel, Error *error);

/* Replaces `text` with the object that `name` means, as git stores it. */
bool repository_read_object(Repository *repository, Str name, Buffer *text, const Cancel *cancel,
                            Error *error);

/* Replaces `text` with a blob, or with the file at `path` below the root in `commit`, as
 * file_read() would give it from a checkout. On failure `text` is empty. */
bool repository_read_blob(Repository *repository, Str digits, Buffer *text, const Cancel *cancel,
                          Error *error);
bool repository_read_file(Repository *repository, const ObjectId *commit, Str path, Buffer *text,
                          const Cancel *cancel, Error *error);

typedef enum {
    BLOB_READ,
    BLOB_NO_TEXT, /* it is too large, or is UTF-16 */
    BLOB_MISSING, /* git lacks it or has failed, or the wait was cancelled */
} BlobReading;

/* As repository_read_blob(), but tells the failures apart. */
BlobReading repository_try_blob(Repository *repository, Str digits, Buffer *text,
                                const Cancel *cancel, Error *error);

/* Appends the names in the folder at `path` below the root in `commit`, with their text in `arena`.
 */
void repository_list_folder(Repository *repository, const ObjectId *commit, Str path, Arena *arena,
                            Strs *names);

/* Appends a line for HEAD; then for up to `most` each of branches, commits, and tags or remote
 * branches, newest first. A line has a name for --changed, a space and a subject. */
bool repository_list_revisions(Repository *repository, unsigned most, Buffer *lines,
                               const Cancel *cancel, Error *error);

/* Does it lack the commits before some point? */
bool repository_is_shallow(Repository *repository);

/* Adds to the failure of a git command that the clone is shallow or partial, if it is. Returns
 * false. `error` may be NULL. */
bool repository_explain(Repository *repository, Error *error);

static inline Str object_id_str(const ObjectId *id)
{
    return str_of(id->digits);
}

/* Zeroed if `digits` are too many. */
ObjectId object_id_of(Str digits);

#endif
