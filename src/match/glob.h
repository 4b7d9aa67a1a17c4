/* Path globs, as --path, --prefer and the settings take them. */
#ifndef WEND_MATCH_GLOB_H
#define WEND_MATCH_GLOB_H

#include "base/buffer.h"

/* `*`, `?` and `[...]` stay within one path component, and `**` crosses any number. A glob that
 * matches a folder matches all below it, and one without a `/` may match at any depth. */
bool glob_matches(Str glob, Str path);

/* Appends the glob that matches just `path`. */
void glob_quote(Buffer *glob, Str path);

#endif
