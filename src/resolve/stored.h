/* The functions that are stored in pointers. */
#ifndef WEND_RESOLVE_STORED_H
#define WEND_RESOLVE_STORED_H

#include "resolve/type.h"

/* Appends the function that the name at `spot` means, be it through a macro without parameters.
 * `found` is its meaning_of(). */
void stored_add_named(Resolver *resolver, Spot spot, Matches found, Matches *out);

/* The first token of what a write stores. It is NULL if the write has no value. */
Spot stored_value(Resolver *resolver, const Site *write);

/* Those that initialisers without designators put in `field`. */
Entities stored_by_position(Resolver *resolver, Decl *field);

#endif
