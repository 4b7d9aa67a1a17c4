/* The conditions around a place, as text: `defined(A) && !(B > 1)`. */
#ifndef WEND_SYNTAX_C_PARSER_WHEN_H
#define WEND_SYNTAX_C_PARSER_WHEN_H

#include "base/buffer.h"
#include "syntax/c_parser/unit.h"

enum { WHEN_MOST_TERMS = 64 };

/* Appends those of `arm` and of the arms around it, outermost first, without include guards or
 * comments. False, with nothing appended, if they are more than WHEN_MOST_TERMS. */
bool when_describe(Unit *unit, const Directive *arm, Buffer *out);

#endif
