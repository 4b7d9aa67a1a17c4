/* The folders that --add has joined to a tree. They are kept in the user's state, one to a line,
 * so that they outlast the index and no tree can set them. All paths are absolute. */
#ifndef WEND_CLI_ADDED_H
#define WEND_CLI_ADDED_H

#include "base/arena.h"
#include "base/error.h"
#include "base/vec.h"

/* Appends them, with their text in `arena`. Having none is no error. */
bool added_read(Arena *arena, Str root, Strs *folders, Error *error);

typedef enum { ADDED_GAINS, ADDED_LOSES } AddedChange;

bool added_change(Arena *arena, Str root, Str folder, AddedChange change, Error *error);

#endif
