/* Untrusted text on its way out. No control character but the tab gets through as itself. */
#ifndef WEND_CLI_ESCAPE_H
#define WEND_CLI_ESCAPE_H

#include "base/buffer.h"

/* Appends `text` with its control characters shown, as `^[` or `<9b>`. Other bytes stay. */
void escape_text(Buffer *out, Str text);

/* Appends a JSON string. A byte that is not UTF-8 becomes U+FFFD. */
void escape_json(Buffer *out, Str text);

/* Writes "wend: ", the escaped message and a newline to standard error. */
void escape_complain(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
