/* The functions that are stored in pointers. */
#ifndef WEND_RESOLVE_STORED_H
#define WEND_RESOLVE_STORED_H

#include "resolve/type.h"

/* Those that initialisers without designators put in `field`. */
Entities stored_by_position(Resolver *resolver, Decl *field);

#endif
