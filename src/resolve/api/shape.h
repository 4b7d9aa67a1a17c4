/* How far a definition of C or C++ reaches, and what it says of its type. */
#ifndef WEND_RESOLVE_API_SHAPE_H
#define WEND_RESOLVE_API_SHAPE_H

#include "resolve/state/resolver.h"

/* Zeroed if the file has not been parsed. */
Shape shape_of_site(Resolver *resolver, const Site *site);

#endif
