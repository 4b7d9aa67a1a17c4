/* A word in the arguments of a macro means what it means where the macro puts it. Each function
 * finds nothing if its case does not apply. */
#ifndef WEND_RESOLVE_ARGUMENTS_H
#define WEND_RESOLVE_ARGUMENTS_H

#include "resolve/type.h"

/* What the macro declares under that word, whole or pasted. */
Decl *arguments_declared(Resolver *resolver, Spot spot);

/* The macro puts it after `.`, `->`, `::`, `struct` or `goto`. */
Matches arguments_selected(Resolver *resolver, Spot spot);

/* The same through a macro that is chosen by counting or pasting, which costs a whole expansion. */
Matches arguments_passed_on(Resolver *resolver, Spot spot);

/* The macro only pastes it into the name of something that is defined elsewhere. */
Matches arguments_pasted(Resolver *resolver, Spot spot);

/* A member whose receiver only one of the macros around it shows. */
Matches arguments_around(Resolver *resolver, Spot spot);

/* The macro makes declarations, and the word ends up among their parameters or in a body. */
Matches arguments_in_declarations(Resolver *resolver, Spot spot);

/* Does it begin an argument that its macro only quotes, pastes or drops? */
bool arguments_is_quoted(Resolver *resolver, Spot spot);

/* The macros with parameters that a name without arguments stands for, where another macro may
 * supply them: as `ITEM` in `LIST(ITEM)`, or in a macro's body. */
Matches arguments_named_macro(Resolver *resolver, Spot spot);

#endif
