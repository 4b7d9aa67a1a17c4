/* The front end for the languages that are known through their tags: all but C, C++ and assembly.
 * docs/languages.md has its rules. */
#ifndef WEND_RESOLVE_LANGUAGES_TAGGED_H
#define WEND_RESOLVE_LANGUAGES_TAGGED_H

#include "resolve/state/frontend.h"

extern const Frontend tagged_frontend;

/* A Resolver has one, and trims and frees it along with itself. */
typedef struct Tagged Tagged;

Tagged *tagged_new(Resolver *resolver);
void tagged_trim(Tagged *tagged);
void tagged_free(Tagged *tagged);

/* The language in which one of this front end's entities is defined, or NULL. */
const Language *tagged_language_of(Resolver *resolver, const Entity *entity);

/* Appends the other names under which files may import one of its entities. */
void tagged_aliases(Resolver *resolver, const Entity *entity, Strs *names);

UnspelledUse tagged_unspelled_use(Resolver *resolver, const Site *definition);

#endif
