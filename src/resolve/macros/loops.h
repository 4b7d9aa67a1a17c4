/* Macros that head a statement, as a loop does:
 *
 *     #define OVER(item, items) for (item : items)
 *
 * The parser goes by the shape of a use alone. Here the expansion decides. */
#ifndef WEND_RESOLVE_MACROS_LOOPS_H
#define WEND_RESOLVE_MACROS_LOOPS_H

#include "resolve/state/matches.h"

/* What a local of the parser's really is. For the `w` of `OVER(auto &w, wheels) {` that is the
 * variable in the expansion. It is NULL for the `sum` of `EACH(i) sum = i;`, which declares none.
 */
Decl *loops_real_local(Viewpoint *view, Decl *local);

/* The variable that the macro declares in such a statement, which the parser took for `local`. */
Decl *loops_variable_of(Viewpoint *view, Decl *local, Str name);

/* Is `made`, a declaration of the invocation's expansion, still in scope at `token`? */
bool loops_is_in_scope(const Decl *invocation, const Decl *made, const Token *token);

#endif
