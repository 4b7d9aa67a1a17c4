/* What the tree's compile_commands.json, if it has one, says where the source leaves a tie. */
#ifndef WEND_RESOLVE_BUILD_H
#define WEND_RESOLVE_BUILD_H

#include "resolve/files.h"

/* Is the file compiled, or a header below one of the build's include folders? */
bool build_has(Resolver *resolver, Str path);

/* Which of `count` files the build's include folders make of `#include <written>` in the file at
 * `from`. FILE_NONE if none, or if the build does not have `from`. */
FileId build_choose_include(Resolver *resolver, Str from, Str written, const FileId *files,
                            size_t count);

/* The architecture that the build's include folders are named for, or empty. */
Str build_architecture(Resolver *resolver);

#endif
