/* Definitions in the languages that ctags lacks: the name after one of a row's `definers`. */
#ifndef WEND_SYNTAX_TEXT_DEFINERS_H
#define WEND_SYNTAX_TEXT_DEFINERS_H

#include "syntax/text/language.h"
#include "syntax/text/tag.h"

/* Appends the definitions in `text`, in line order; they point into it. One inside the braces of
 * another has that one's name for its scope. `language->definers` is not NULL. */
void definers_read(const Language *language, Str text, Tags *out);

#endif
