/* Shift-JIS, GBK and Big5 write some characters as a byte above 127 and then the byte of `\`. Such
 * a backslash continues no line and escapes no quote. No file says that it is so encoded, so the
 * bytes around decide. */
#ifndef WEND_SYNTAX_TEXT_MULTIBYTE_H
#define WEND_SYNTAX_TEXT_MULTIBYTE_H

#include "base/str.h"

/* Is the backslash, which lies in `text`, the second byte of a character? */
bool multibyte_owns_backslash(Str text, const char *backslash);

#endif
