/* What a name is to the preprocessor at one place, in the build that the viewer is read for: by the
 * #defines and #undefs before it, the options, the configuration and the machine. */
#ifndef WEND_RESOLVE_PREPROCESS_STATE_H
#define WEND_RESOLVE_PREPROCESS_STATE_H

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
MacroState state_of(Viewpoint *view, Str name, TextPlace place);

/* Likewise, but a pasted name that the tree lacks is surely undefined. */
MacroState state_of_token(Viewpoint *view, const Token *name, TextPlace place);

/* A macro from outside the source. `rest` is what follows the name in its #define. */
Decl *state_make_macro(Viewpoint *view, Str name, Str rest);

#endif
