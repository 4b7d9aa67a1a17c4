/* A word in the arguments of a macro means what it means where the macro puts it. Each function
 * finds nothing if its case does not apply. */
#ifndef WEND_RESOLVE_C_MACRO_ARGUMENTS_H
#define WEND_RESOLVE_C_MACRO_ARGUMENTS_H

#include "resolve/c/type.h"

/* What the macro declares under that word, whole or pasted. */
Decl *macro_arguments_declared(Viewpoint *view, Spot spot);

/* The macro puts it after `.`, `->`, `::`, `struct` or `goto`. */
Matches macro_arguments_selected(Viewpoint *view, Spot spot);

/* The same through a macro that is chosen by counting or pasting, which costs a whole expansion. */
Matches macro_arguments_passed_on(Viewpoint *view, Spot spot);

/* The macro only pastes it into the name of something that is defined elsewhere. */
Matches macro_arguments_pasted(Viewpoint *view, Spot spot);

/* A member whose receiver only one of the macros around it shows. */
Matches macro_arguments_around(Viewpoint *view, Spot spot);

/* The macro makes declarations, and the word ends up among their parameters or in a body. */
Matches macro_arguments_in_declarations(Viewpoint *view, Spot spot);

/* Does it begin an argument that its macro only quotes, pastes or drops? */
bool macro_arguments_is_quoted(Viewpoint *view, Spot spot);

/* The macros with parameters that a name without arguments stands for, where another macro may
 * supply them: as `ITEM` in `LIST(ITEM)`, or in a macro's body. */
Matches macro_arguments_named_macro(Viewpoint *view, Spot spot);

#endif
