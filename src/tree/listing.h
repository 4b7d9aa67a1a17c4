/* Which files a tree has, and in what state.
 *
 * In a git work tree they are those that git tracks or does not ignore, submodules included. Where
 * git refuses, lists nothing or ignores the start directory, a walk finds them. Links are never
 * followed: one that leads to a place in the tree is left out, and any other is listed with a
 * problem, as is whatever is not a regular file. */
#ifndef WEND_TREE_LISTING_H
#define WEND_TREE_LISTING_H

#include "base/arena.h"
#include "base/error.h"
#include "base/map.h"
#include "base/pool.h"
#include "config/settings.h"
#include "tree/repository.h"

typedef struct {
    Str root;                 /* absolute, without links; a NUL follows */
    Str start;                /* likewise, or empty */
    Str own_folder;           /* where wend keeps indexes, which is never listed; or empty */
    const Settings *settings; /* for `exclude`, `also` and `jobs` */
} Tree;

typedef struct {
    Str path;            /* relative to the root, or absolute outside it; a NUL follows */
    const char *problem; /* why it cannot be read, or NULL */
    const char *blob;    /* in a commit, its digits; NULL on the disk */
    uint64_t stamp;      /* changes with the file, and with its problem */
    int64_t changed_ns;  /* its ctime */
    uint64_t size_bytes;
    bool is_folder; /* one that cannot be read, and so has a problem */
    bool ignored;   /* for the caller's use */
} ListedFile;

typedef VEC(ListedFile) ListedFiles;

/* Start zeroed. */
typedef struct {
    ListedFiles files; /* in no order */
    bool obeys_git;    /* so some files may have been ignored */
    VEC(Arena) arenas;
} Listing;

/* Lists the tree and the `also` folders. False if the root cannot be read, or when cancelled. */
bool listing_read(Listing *listing, const Tree *tree, const Cancel *cancel, Error *error);

/* The same, and appends the paths of the files that git ignores, which last as long as the listing.
 * Only this finds the folders that git passes over because it cannot read them. */
bool listing_read_with_ignored(Listing *listing, const Tree *tree, Strs *ignored,
                               const Cancel *cancel, Error *error);

/* Lists the files below the root in `commit`, without their sizes. Links are left out, and a
 * submodule has a problem. */
bool listing_read_commit(Listing *listing, Repository *repository, const ObjectId *commit,
                         const Cancel *cancel, Error *error);

/* Adds those of `paths` that exist and that the settings allow, whatever git says of them. */
void listing_add_paths(Listing *listing, const Tree *tree, const Strs *paths);

/* From the str_hash() of each path to its ListedFile. The caller frees it. */
Map listing_by_path(const Listing *listing);

void listing_free(Listing *listing);

#endif
