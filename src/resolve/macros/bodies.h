/* What a macro does, read from its body without expanding it. */
#ifndef WEND_RESOLVE_MACROS_BODIES_H
#define WEND_RESOLVE_MACROS_BODIES_H

#include "resolve/state/matches.h"

/* Does the name invoke a macro that, in some build, leaves an attribute or nothing? */
bool bodies_is_attribute(Viewpoint *view, Spot name);

/* Does `name` stand outside all brackets, but those of a `for`, in the body of the macro at `use`,
 * or of one that is a statement there? Only then can the use leave a local of that name behind. */
bool bodies_may_declare(Viewpoint *view, Spot use, Str name);

enum {
    ARGUMENT_WRITTEN = 1 << 0,
    ARGUMENT_MAY_BE_WRITTEN = 1 << 1,
    ARGUMENT_SELECTED = 1 << 2, /* it follows `.`, `->`, `::`, `struct` or `goto` */
    ARGUMENT_DECLARED = 1 << 3,
    ARGUMENT_EVALUATED = 1 << 4, /* it stands anywhere but beside `#` or `##` */
    ARGUMENT_CALLED = 1 << 5,
    ARGUMENT_OF_MACRO = 1 << 6, /* alone, it means that the macro only quotes, pastes or drops it */
};

/* What the macro that `paren` belongs to does with the argument that holds `token`, as ARGUMENT_
 * bits. 0 if it is no macro. */
unsigned bodies_argument_use(Viewpoint *view, Spot paren, const Token *token);

/* `CHECKED close(file);` reads as a local `close`, but is a call if the macro stands for nothing.
 */
bool bodies_is_prefixed_call(Viewpoint *view, Decl *local);

#endif
