/* Expands with the #defines that this build has in force, for display and for the values of
 * constants. A lookup tries every twin of a macro instead: see expansions.h. */
#ifndef WEND_RESOLVE_MACROS_BUILT_H
#define WEND_RESOLVE_MACROS_BUILT_H

#include "resolve/preprocess/macro_state.h"
#include "syntax/c_parser/expander.h"
#include "syntax/c_parser/parse.h"

typedef enum {
    BUILT_EXACTLY,
    BUILT_FOR_VALUE, /* it does not matter whether `__force` is an attribute or nothing */
} BuiltPurpose;

/* Tokens of a file, and how to expand them. */
typedef struct {
    TextPlace place;
    TokenRange tokens;
    const Token *limit; /* as in ExpanderInput, like the next two */
    Str use;
    uint32_t steps;
    Decl *within; /* the #define in which the tokens stand, or NULL */
    Decl *first;  /* the macro that the first token means, or NULL to look it up */
    Str kept;     /* a name that is not replaced, or empty */
    BuiltPurpose purpose;
} BuiltUse;

typedef struct {
    Expansion expansion;
    Certainty certainty; /* the least of all choices of a macro or an arm */
    Str doubted;         /* the name of the least certain macro, or empty */
} BuiltExpansion;

/* The use of the macro that the word at `spot` may be, with all that follows it for arguments. */
BuiltUse built_use_at(Spot spot);

/* What a word is at the use.
 */
MacroState built_macro(Viewpoint *view, const BuiltUse *use, const Token *word);

/* In the scratch arena. One that is too long meets LIMIT_EXPANSION. */
BuiltExpansion built_expand(Viewpoint *view, const BuiltUse *use);

/* Meets that limit for a use at `place`. */
void built_meet_limit(Viewpoint *view, TextPlace place);

/* Parses expanded tokens as if they stood at `place`, and gives the scope that holds them. */
Decl *built_parse(Viewpoint *view, Spot place, TokenRange tokens, ParseMode mode);

#endif
