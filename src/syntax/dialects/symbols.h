/* What a dialect adds to a file's tags: the definitions that ctags passes over, and clues. */
#ifndef WEND_SYNTAX_DIALECTS_SYMBOLS_H
#define WEND_SYNTAX_DIALECTS_SYMBOLS_H

#include "syntax/dialects/scopes.h"

/* The labels of the clues, whose kind is KIND_USING.
 *
 * An alias: the file imports `name` as `scope`. A default export is named after its module.
 * An extension: the file gives the type `name` methods or traits outside its body. */
#define CLUE_ALIAS "alias"
#define CLUE_EXTENSION "extension"

/* Stands for the name of an extended type that has none: `impl<T> A for T`, `impl A for $t`. */
#define CLUE_ANY_TYPE "*"

/* The name that the clues of an extension's region go by. */
Str symbols_extended_name(const Scopes *scopes, const Region *region);

/* What a module's default export is called in clues: the last part of the module's `path`. */
Str symbols_default_name(Str path);

/* ctags also tags imports, packages and the like, which define nothing. */
static inline bool symbols_is_stray(const Tag *tag)
{
    return str_list_has("implementation package packageName anonMember heredoc unknown",
                        tag->label);
}

/* Appends to the `tags` that ctags found in `text`. The new ones point into `text` and
 * `arena`. `language` has a dialect. */
void symbols_complete(const Language *language, Str text, Arena *arena, Tags *tags);

#endif
