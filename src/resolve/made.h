/* What macros define. The index holds only clues; the uses that they point to are expanded, with
 * today's #defines, when a question needs them. */
#ifndef WEND_RESOLVE_MADE_H
#define WEND_RESOLVE_MADE_H

#include "resolve/includes.h"
#include "resolve/type.h"

/* The scopes that an invocation expands to: one, or more if a macro in it has twins. */
DeclList made_expansions(Resolver *resolver, Decl *invocation);

/* The use of a macro with arguments in code, expanded to the end, as a block. */
Decl *made_statements(Resolver *resolver, Spot name);

/* Could `name` be made from the invocation's arguments? */
bool made_may_define(const Decl *invocation, Str name);

/* Appends, in the scratch arena, all that the invocation declares outside parameter lists and
 * bodies. */
void made_declarations(Resolver *resolver, Decl *invocation, Decls *out);

/* What the invocation declares under the name of its argument `token`, whole or pasted; or NULL. */
Decl *made_at(Resolver *resolver, Decl *invocation, const Token *token);

/* A list that is included in many places defines something in only some. If `token` names nothing
 * in the usual host, this adopts one in which it does. */
void made_choose_host(Resolver *resolver, Decl *invocation, const Token *token);

/* The function whose body follows the invocation, or NULL. */
Decl *made_function(Resolver *resolver, Decl *invocation);

/* The parser reads the braces after an invocation as statements. If the macro makes them a
 * record's, this is the member that `local` really is; else `local`. */
Decl *made_member_for(Resolver *resolver, Decl *local);

/* The text that stands for a declaration's name in file_of(decl). */
Str made_spelling(const Decl *decl);

/* Did a macro's expansion give it? */
static inline bool made_by_macro(const Decl *decl)
{
    return decl->unit != file_of(decl)->unit;
}

typedef enum {
    MADE_VISIBLE, /* only in files that the viewer sees */
    MADE_LIKELY,  /* anywhere, but pasted only from a piece that a macro spells whole */
    MADE_ANYWHERE,
} MadeSearch;

/* Appends, in the scratch arena, the declarations of `name` that macros make. */
void made_named(Resolver *resolver, Str name, MadeSearch how, Decls *out);

/* Appends those that stand spelled out in the body of a macro. */
void made_in_bodies(Resolver *resolver, Str name, bool only_visible, Decls *out);

#endif
