/* Choosing among namesakes by the shape of a use, and by the types of its arguments. */
#ifndef WEND_RESOLVE_LANGUAGES_OVERLOADS_H
#define WEND_RESOLVE_LANGUAGES_OVERLOADS_H

#include "resolve/languages/types.h"

/* Could the lexeme at `at` mean something of this kind, or this binding of the file `home`? */
bool tagged_kind_fits(const TaggedFile *document, uint32_t at, Kind kind);
bool tagged_binding_fits(const TaggedFile *document, uint32_t at, const TaggedFile *home,
                         const NameBinding *binding);

/* Do two methods take the same types, as far as those are known? */
bool tagged_same_parameters(Tagged *tagged, const Referent *a, const Referent *b);

/* Drops the functions that the call of the name at `at` cannot mean, and puts the best first. */
void tagged_choose_overload(Tagged *tagged, TaggedFile *document, uint32_t at, Referents *methods);

#endif
