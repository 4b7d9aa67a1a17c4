/* The functions that are stored in pointers. */
#ifndef WEND_RESOLVE_STORED_H
#define WEND_RESOLVE_STORED_H

#include "resolve/type.h"

/* The first token of what a write stores. It is NULL if the write has no value. */
Spot stored_value(Resolver *resolver, const Site *write);

/* Those that initialisers without designators put in `field`. */
Entities stored_by_position(Resolver *resolver, Decl *field);

#endif
