/* Running git in a checkout that is not trusted. For tree/ alone. */
#ifndef WEND_TREE_GIT_H
#define WEND_TREE_GIT_H

#include "base/buffer.h"
#include "base/error.h"
#include "base/pool.h"

/* Runs git in the absolute `folder` with `arguments`, which end with NULL, and appends its output.
 * The repository's configuration runs no command, provided that the arguments ask for no filter. */
bool git_run(Str folder, const char *const *arguments, Buffer *output, const Cancel *cancel,
             Error *error);

/* Is the absolute `folder` the top of a work tree? */
bool git_is_top(Str folder);

/* Is it that, or below one? */
bool git_is_within(Str folder);

#endif
