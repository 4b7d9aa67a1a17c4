/* Laying an expansion out as code: a statement to a line, blocks indented, long lines broken. */
#ifndef WEND_SYNTAX_C_PARSER_PRETTY_H
#define WEND_SYNTAX_C_PARSER_PRETTY_H

#include "syntax/c_parser/pp_token.h"

/* Appends lines of about `columns` bytes at most, with no LF after the last. `offsets` has room for
 * a number for each token, and gets where each stands in `out`. */
void pretty_write(PpRange tokens, size_t columns, Buffer *out, uint32_t *offsets);

#endif
