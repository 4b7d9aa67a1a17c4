/* Running git in a checkout that is not trusted. For tree/ alone. */
#ifndef WEND_TREE_GIT_H
#define WEND_TREE_GIT_H

#include "base/process.h"

/* How long git may stay silent. */
enum { GIT_PATIENCE_MS = 120 * 1000 };

/* Runs git in the absolute `folder` with `arguments`, which end with NULL, and appends its output.
 * The repository's configuration runs no command, provided that the arguments ask for no filter.
 * Nothing in the repository is written or touched, so git sees a split index as an empty one. */
bool git_run(Str folder, const char *const *arguments, Buffer *output, const Cancel *cancel,
             Error *error);

/* The same for a command that compares files of the work tree with what git has stored. Git would
 * pass those through the repository's filters. */
bool git_run_unfiltered(Str folder, const char *const *arguments, Buffer *output,
                        const Cancel *cancel, Error *error);

/* Hands the output to `taker` as it comes, however long git is silent. */
bool git_stream(Str folder, const char *const *arguments, OutputTaker taker, const Cancel *cancel,
                Error *error);

/* Starts what git_run() would run, for the caller to talk to and finish. */
bool git_start(Str folder, const char *const *arguments, Process *process);

/* Fills `output` with the paths below `folder` that git tracks or does not ignore, each followed by
 * a NUL. A path may come twice. */
bool git_list_files(Str folder, Buffer *output, const Cancel *cancel);

/* Does git ignore the folder at `path` below `folder`? */
bool git_ignores_folder(Str folder, Str path, const Cancel *cancel);

/* Is the absolute `folder` the top of a work tree? */
bool git_is_top(Str folder);

/* The top of the work tree that holds it, or "/" if there is none. */
Str git_find_top(Str folder);

/* Is it a top, or below one? */
bool git_is_within(Str folder);

#endif
