/* What a name is to the preprocessor at one place, in the build that the viewer is read for: by the
 * #defines and #undefs before it, the options, the configuration and the machine. For the
 * #defines that any build might have there, see macros/in_force.h. */
#ifndef WEND_RESOLVE_PREPROCESS_MACRO_STATE_H
#define WEND_RESOLVE_PREPROCESS_MACRO_STATE_H

#include "resolve/state/files.h"
#include "syntax/c_parser/arithmetic.h"

typedef struct {
    Truth is_defined;
    /* The likeliest definition, or NULL. One from outside the source has no file_of(). */
    Decl *macro;
    Certainty certainty; /* that it is this one, or none */
    bool is_unheard_of;  /* nothing that the build keeps defines it: an ordinary name, as a rule */
} MacroState;

/* A NULL position is the end of the file. */
MacroState macro_state_of(Viewpoint *view, Str name, TextPlace place);

/* Likewise, but a pasted name that the tree lacks is surely undefined. */
MacroState macro_state_of_token(Viewpoint *view, const Token *name, TextPlace place);

/* A macro from outside the source. `rest` is what follows the name in its #define. */
Decl *macro_state_define(Viewpoint *view, Str name, Str rest);

#endif
