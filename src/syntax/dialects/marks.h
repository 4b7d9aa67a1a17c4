/* The attributes, annotations and decorators before a definition. */
#ifndef WEND_SYNTAX_DIALECTS_MARKS_H
#define WEND_SYNTAX_DIALECTS_MARKS_H

#include "syntax/dialects/scopes.h"

/* The first lexeme of the marks and modifiers before the name at `at`. */
uint32_t marks_start(const Scopes *scopes, uint32_t at);

/* Is the last name of any mark on the definition of the name at `at` one of `names`? */
bool marks_include(const Scopes *scopes, uint32_t at, const char *names);

/* Is that of any not one of them? */
bool marks_go_beyond(const Scopes *scopes, uint32_t at, const char *names);

#endif
