/* What a use of a macro becomes, parsed, and so what it declares. All lasts until the next trim. */
#ifndef WEND_RESOLVE_MACROS_EXPANSIONS_H
#define WEND_RESOLVE_MACROS_EXPANSIONS_H

#include "resolve/state/matches.h"

/* The scopes that an invocation expands to: one, or more if a macro in it has twins. */
DeclList expansions_of(Viewpoint *view, Decl *invocation);

/* Parses `tokens` as what the use of a macro at `name` has become. */
Decl *expansions_parse_at(Viewpoint *view, Spot name, TokenRange tokens);

/* The use of a macro with arguments in code, expanded to the end, as a block. */
Decl *expansions_statements(Viewpoint *view, Spot name);

/* Could `name` be made from the invocation's arguments? */
bool expansions_may_define(const Decl *invocation, Str name);

/* Appends, in the scratch arena, all that the invocation declares outside parameter lists and
 * bodies. */
void expansions_declarations(Viewpoint *view, Decl *invocation, Decls *out);

/* What the invocation declares under the name of its argument `token`, whole or pasted; or NULL. */
Decl *expansions_declared_at(Viewpoint *view, Decl *invocation, const Token *token);

/* The function whose body follows the invocation, or NULL. */
Decl *expansions_function(Viewpoint *view, Decl *invocation);

/* The parser reads the braces after an invocation as statements. If the macro makes them a
 * record's, this is the member that `local` really is; else `local`. */
Decl *expansions_member_for(Viewpoint *view, Decl *local);

/* The replacement of the use at `spot` as a block, with the macros in it left as they are. */
Decl *expansions_substitute(Viewpoint *view, Spot spot, const Decl *macro);

#endif
