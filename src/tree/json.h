/* Stepping through JSON text, as far as a compilation database needs: marks and strings. No tree
 * is built, since a database can be a hundred megabytes of which little matters. Each function
 * takes what it reads off `rest`, which a NUL must follow. */
#ifndef WEND_TREE_JSON_H
#define WEND_TREE_JSON_H

#include "base/buffer.h"

/* Passes over white space, and then over `mark` if that is next. */
bool json_accept(Str *rest, char mark);

/* Replaces `out` with the next string, as UTF-8. False if none is next, or if it never ends. */
bool json_read_string(Str *rest, Buffer *out);

#endif
