/* Source as the compiler gets it: without the arms that the build leaves out, and with all macros
 * expanded. Where an undecided condition chose an arm or a macro, the tokens are marked. */
#ifndef WEND_RESOLVE_VALUES_COMPILED_H
#define WEND_RESOLVE_VALUES_COMPILED_H

#include "resolve/state/matches.h"

/* `tokens`, which are source that stands at `place`, and those after them that it takes to close
 * the braces that macros open. The arms around `given` count as kept. The result is the `extent` of
 * a scope from which its names can be looked up; it lasts until the next trim. */
Decl *compiled_read(Viewpoint *view, Spot place, TokenRange tokens, const char *given);

/* The same for the replacement of a macro without parameters. */
Decl *compiled_macro(Viewpoint *view, Decl *macro);

/* Might another build have something else at this token, or just before it? */
static inline bool compiled_is_doubtful(const Token *token)
{
    return token->flags & TOKEN_UNREAD;
}

bool compiled_has_doubt(TokenRange tokens);

#endif
