/* The little that wend needs of a compilation database and its response files. A database can be
 * hundreds of megabytes, so the digest of a large one is saved for the next process.
 * For tree/ alone.
 *
 * A digest is a series of records, laid out as flags are in compile_flags.h. Paths in it are as in
 * the index. */
#ifndef WEND_TREE_COMPILE_DIGEST_H
#define WEND_TREE_COMPILE_DIGEST_H

#include "base/error.h"
#include "tree/compile_flags.h"

typedef enum {
    /* Opens a list, which has the next number from 0. Its folders follow as flags in search order,
     * and then for each forced include a FLAG_INCLUDE and a DIGEST_WRITTEN. The last list is that
     * of the build at large. */
    DIGEST_LIST = 'L',
    DIGEST_WRITTEN = 'w',
    DIGEST_USE_LIST = 'N', /* the number of the list of the files that follow */
    DIGEST_MACROS = 'M',   /* their -D and -U words, a line for each */
    DIGEST_FILE = 'F',
    DIGEST_WARNING = 'W', /* a response file could not be read */
} DigestKind;

/* Fills `digest` from the database at the absolute `path`, or from the file `saved` if that is
 * still true. `saved` may be empty. On failure it holds the entries before the fault. */
bool compile_digest_load(Str root, Str path, Str saved, Buffer *digest, Error *error);

#endif
