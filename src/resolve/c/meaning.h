/* What a name in C, C++ or assembly means where it stands: the ladder of docs/resolver.md. */
#ifndef WEND_RESOLVE_C_MEANING_H
#define WEND_RESOLVE_C_MEANING_H

#include "resolve/c/type.h"

/* The token that covers `offset` in code, or NULL. */
Spot meaning_token_at(File *file, uint32_t offset);

/* The name that begins with `word`: all of `operator==`. And the `(` of its call, or NULL. */
Str meaning_name(Viewpoint *view, const Token *word);
const Token *meaning_call(const Token *word);

/* The word that covers `offset` in code. Its token is NULL in a comment, a string or a blank. */
Spot meaning_spot(File *file, uint32_t offset);

/* Likewise for a site in any language. */
Spot meaning_spot_of(const Site *site);

/* What the word declares, by itself or through the macro to which it is passed; or NULL. */
Decl *meaning_declared(Viewpoint *view, Spot spot);

/* The candidates for a word, as the viewer sees them. None if the tree has no such thing. */
Matches meaning_of(Viewpoint *view, Spot spot);

/* Likewise in one instance of the template around it. */
Matches meaning_in_instance(Viewpoint *view, Spot spot, const Bindings *bindings);

/* Is it the name that a constructor's initialiser begins with? */
bool meaning_is_initialised(Spot spot);

#endif
