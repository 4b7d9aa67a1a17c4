/* What the tree's compile_commands.json, if it has one, says where the source leaves a tie. */
#ifndef WEND_RESOLVE_INCLUDES_COMPILE_COMMANDS_H
#define WEND_RESOLVE_INCLUDES_COMPILE_COMMANDS_H

#include "resolve/state/files.h"

/* Is the file compiled, or a header below one of the build's include folders? */
bool commands_cover(Viewpoint *view, Str path);

/* Which of `count` files the build's include folders make of `#include <written>` in the file at
 * `from`. FILE_NONE if none, or if the build does not have `from`. */
FileId commands_choose_include(Viewpoint *view, Str from, Str written, const FileId *files,
                               size_t count);

#endif
