/* What lies outside the tree: the rows of a dialect's library, and the rule for all else. */
#ifndef WEND_RESOLVE_LANGUAGES_LIBRARY_H
#define WEND_RESOLVE_LANGUAGES_LIBRARY_H

#include "resolve/languages/calls.h"

/* The row for a member or an operation of `owner`, or NULL. */
const Yield *tagged_library_row(const Inferred *owner, Str name);

/* Does the library have a row for this type? */
bool tagged_library_knows(const Inferred *type);

/* The type that a row's `yields` or `takes` spells. `call` may be NULL. */
const Inferred *tagged_library_yield(Tagged *tagged, const char *notation, const Inferred *owner,
                                     const Invocation *call);

/* For a foreign name: its type where it is not called, what a call of it gives, and what that
 * expects of an argument. The first passes any other type on as it is. */
const Inferred *tagged_library_value(Tagged *tagged, const Inferred *type);
const Inferred *tagged_library_call(Tagged *tagged, const Inferred *callee, const Invocation *call);
const Inferred *tagged_library_takes(Tagged *tagged, const Inferred *callee,
                                     const Invocation *call);

#endif
