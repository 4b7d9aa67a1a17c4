/* The functions that are stored in pointers. */
#ifndef WEND_RESOLVE_RELATIONS_POINTERS_H
#define WEND_RESOLVE_RELATIONS_POINTERS_H

#include "resolve/c/type.h"

/* Appends the function that the name at `spot` means, be it through a macro without parameters.
 * `found` is its meaning_of(). */
void pointers_add_named(Viewpoint *view, Spot spot, Matches found, Matches *out);

/* The first token of what a write stores. It is NULL if the write has no value. */
Spot pointers_value(const Site *write);

/* Those that initialisers without designators put in `field`. */
Entities pointers_by_position(Viewpoint *view, Decl *field);

#endif
