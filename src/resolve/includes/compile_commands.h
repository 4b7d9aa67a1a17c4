/* What the tree's compile_commands.json, if it has one, says of its files and their #includes. */
#ifndef WEND_RESOLVE_INCLUDES_COMPILE_COMMANDS_H
#define WEND_RESOLVE_INCLUDES_COMPILE_COMMANDS_H

#include "resolve/state/files.h"

/* As compile_commands_options(). The database is opened at the first question. */
CompileOptions commands_options(Viewpoint *view, Str path);

/* Is the file compiled, or a header below one of the build's search folders? */
bool commands_cover(Viewpoint *view, Str path);

/* The file that the search folders make of `include`, which stands in the file at `from` and is
 * read for the file at `unit`. Where those of `unit` do not say, a header has those of the whole
 * build, which choose among `namesakes`. FILE_NONE if the build has no answer. */
FileId commands_find_include(Viewpoint *view, Str unit, Str from, const Include *include,
                             const FileIds *namesakes);

/* Might that answer differ from one `unit` of the build to another? */
bool commands_include_varies(Viewpoint *view, Str from, const Include *include,
                             const FileIds *namesakes);

/* Appends the files that `-include` puts before the first line of the file at `unit`, in order. */
void commands_forced_includes(Viewpoint *view, Str unit, FileIds *out);

#endif
