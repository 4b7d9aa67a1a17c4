/* JavaScript and TypeScript have words that are keywords only in their own places. */
#ifndef WEND_SYNTAX_DIALECTS_JAVASCRIPT_KEYWORDS_H
#define WEND_SYNTAX_DIALECTS_JAVASCRIPT_KEYWORDS_H

#include "syntax/dialects/scopes.h"

/* Is the keyword at `at` a name there, as in `of(1)` and `const namespace = ...`? */
bool javascript_keywords_is_name(const Scopes *scopes, uint32_t at);

#endif
