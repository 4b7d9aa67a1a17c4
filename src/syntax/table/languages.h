/* Finding a row in the table of languages. docs/languages.md shows how to add one. */
#ifndef WEND_SYNTAX_TABLE_LANGUAGES_H
#define WEND_SYNTAX_TABLE_LANGUAGES_H

#include "syntax/text/language.h"

/* The language of a file, by its name. NULL if the table has no row for it: ctags may still know
 * it, and all of its text then counts as code. */
const Language *language_of_path(Str path);

/* The language that a file's first line names, as in `#!/bin/sh` or `-*- C++ -*-`, or NULL. For
 * files that language_of_path() does not know. */
const Language *language_of_text(Str text);

/* Is it Lisp, in a file whose name is that of lex or OpenCL? They share `.l` and `.cl`. */
bool language_is_lisp_in_disguise(Str path, Str text);

/* The row of that name in any letter case, or NULL. */
const Language *language_named(Str name);

/* The rows in turn, from 0; NULL past the last. */
const Language *language_at(size_t index);

#endif
