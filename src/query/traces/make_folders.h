/* The folders that make and ninja say they are in, where their compilers' relative paths start. */
#ifndef WEND_QUERY_TRACES_MAKE_FOLDERS_H
#define WEND_QUERY_TRACES_MAKE_FOLDERS_H

#include "base/arena.h"
#include "base/vec.h"

/* Start zeroed. */
typedef struct {
    Strs entered; /* the last entered comes last; `make -j` is in several at once */
    Arena arena;
} MakeFolders;

/* Follows `make[1]: Entering directory '/a/lib'` and its `Leaving`. False for any other line. */
bool make_folders_read_line(MakeFolders *folders, Str line);

void make_folders_free(MakeFolders *folders);

#endif
