/* Go's rule: a type implements each interface all of whose methods it has. */
#ifndef WEND_RESOLVE_LANGUAGES_METHOD_SETS_H
#define WEND_RESOLVE_LANGUAGES_METHOD_SETS_H

#include "resolve/languages/types.h"

/* Appends the types that satisfy `interface`. They are doubtful where it embeds one from outside.
 */
void tagged_satisfiers(Tagged *tagged, const Inferred *interface, Referents *out);

/* Meets a limit if those may be too few: a type in the tree embeds one from outside it whose
 * methods are not known, and these could be all that `interface` asks for. */
void tagged_report_unknown_satisfiers(Tagged *tagged, const Inferred *interface);

#endif
