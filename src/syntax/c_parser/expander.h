/* Expanding macros as the C standard says, with GNU's `, ## __VA_ARGS__`. Lookups, values and what
 * the reader is shown all come from here.
 *
 * A token that is not made by `#` or `##` still points at its place in the source, so what an
 * expansion declares or uses can be traced back. */
#ifndef WEND_SYNTAX_C_PARSER_EXPANDER_H
#define WEND_SYNTAX_C_PARSER_EXPANDER_H

#include "syntax/c_parser/pp_token.h"

enum {
    EXPANDER_MOST_TOKENS = 400000, /* one expansion handles no more */
    EXPANDER_MOST_NESTING = 64,    /* macros within the arguments of macros */
};

/* The macro that a word stands for, or NULL. */
typedef Decl *MacroFinder(void *context, const Token *word);

/* Does the build have this token of the use? An #if may stand among the arguments. */
typedef bool TokenFilter(void *context, const Token *token);

typedef enum {
    EXPAND_ALL,
    EXPAND_DECLARATIONS, /* not within the bodies of functions, initialisers and assertions */
} ExpanderReach;

typedef struct {
    TokenRange tokens;
    /* Or NULL. The tokens from `tokens.end` up to here are read if a macro needs them as arguments:
     * `#define G F` makes `G` take the `(1)` of `G(1)`. */
    const Token *limit;
    Str use;            /* the text in which pasted names seek their macro_origin() */
    MacroFinder *find;  /* NULL for expander_substitute() */
    TokenFilter *keeps; /* or NULL */
    void *context;
    ExpanderReach reach;
    uint32_t steps; /* stop after this many levels of macros; 0 for no end */
    bool is_cxx;
} ExpanderInput;

/* Its tokens lie in the arena that was given. */
typedef struct {
    PpRange tokens;
    const Token *end; /* after the last token of the input that was read */
    uint32_t steps;   /* the levels of macros that were replaced */
    bool is_too_long; /* it passed a limit, and has no tokens */
    bool is_faulty;   /* a compiler would refuse it: wrong arguments, or a paste that is no token */
} Expansion;

Expansion expander_run(const ExpanderInput *input, Arena *arena);

/* The same for the parser. Both ends are NULL if it is too long. */
TokenRange expander_tokens(const ExpanderInput *input, Arena *arena);

/* The replacement of one use, with the arguments in `paren`, if any, put in unexpanded. */
TokenRange expander_substitute(const Decl *macro, const Token *paren, Arena *arena);

#endif
