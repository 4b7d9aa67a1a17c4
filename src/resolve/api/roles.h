/* What is done with a name: is it called, written or only used? resolve_role() is here too. */
#ifndef WEND_RESOLVE_API_ROLES_H
#define WEND_RESOLVE_API_ROLES_H

#include "resolve/state/files.h"

/* Of a word that declares nothing, by the tokens around it alone. */
Role roles_of_use(Viewpoint *view, Spot spot);

/* What is done with the thing that ends at `spot`, as the ARGUMENT_ bits of bodies.h. */
unsigned roles_use_of(Viewpoint *view, Spot spot);

#endif
