/* In Python, a string in an annotation is code: `def f(a: "Node") -> List["Node"]`. */
#ifndef WEND_SYNTAX_DIALECTS_PYTHON_STRINGS_H
#define WEND_SYNTAX_DIALECTS_PYTHON_STRINGS_H

#include "syntax/text/spans.h"

/* Replaces each such string among `spans` by the spans of what it holds. */
void python_strings_open(const Language *language, Str text, Spans *spans);

#endif
