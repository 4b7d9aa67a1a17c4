/* What other files can mean, and yet the index lacks: a parameter that Python's callers name, a
 * key of a nameless literal, and Go's embedded field. Where the function or the receiver is
 * unknown, their namesakes cannot be listed, so a use says instead which sorts of them it may mean.
 */
#ifndef WEND_RESOLVE_LANGUAGES_UNINDEXED_H
#define WEND_RESOLVE_LANGUAGES_UNINDEXED_H

#include "resolve/languages/search.h"

/* A keyword argument means a parameter of `callee`, or of that class's initialiser. False if the
 * callee, or one of its alternatives, is not known. */
bool unindexed_find_parameter(const TaggedSearch *search, const Inferred *callee);

/* For the keyword argument at `at` of an unknown function: appends that parameter of each function
 * that has the callee's name. */
void unindexed_add_parameters(Tagged *tagged, TaggedFile *document, uint32_t at, TaggedPlaces *out);

/* For the member at `at` of an unknown receiver: appends the keys of that name in its own file. */
void unindexed_add_keys(Tagged *tagged, TaggedFile *document, uint32_t at, TaggedPlaces *out);

/* The UNINDEXED_ bits of what the name at `offset` may mean beside its places. */
uint8_t unindexed_sorts_at(Tagged *tagged, Source *source, uint32_t offset);

#endif
