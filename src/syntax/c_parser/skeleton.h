/* The text that ctags reads in place of a C or C++ file: the same declarations on the same lines,
 * without what it need not read or is known to misread. */
#ifndef WEND_SYNTAX_C_PARSER_SKELETON_H
#define WEND_SYNTAX_C_PARSER_SKELETON_H

#include "base/buffer.h"
#include "syntax/c_parser/unit.h"

/* ctags takes a few names that C code defines for keywords. They get this ending, which the reader
 * of its rows takes off. */
#define SKELETON_DISGUISE "__disguised"

/* Appends the skeleton of `unit`. */
void skeleton_write(Unit *unit, Buffer *out);

#endif
