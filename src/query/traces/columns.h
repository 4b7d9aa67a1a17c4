/* GCC counts a column as a screen does, with tab stops of 8, while Clang and grep count bytes. A
 * message does not say which it is, so this works it out. */
#ifndef WEND_QUERY_TRACES_COLUMNS_H
#define WEND_QUERY_TRACES_COLUMNS_H

#include "base/str.h"

/* The column in bytes that is meant by `column` of the source line `text`. `said` is the tool's
 * message, and `following` is the log after the message's line. */
uint32_t columns_to_bytes(Str text, uint32_t column, Str said, Str following);

#endif
