/* Finding the end of a function body or an initialiser without splitting it into tokens. Most of a
 * file's bytes lie in these, and most questions need few of them. */
#ifndef WEND_SYNTAX_C_LEXER_FOLD_H
#define WEND_SYNTAX_C_LEXER_FOLD_H

#include "syntax/c_lexer/directive.h"
#include "syntax/c_lexer/token.h"

typedef struct {
    const char *close; /* the `}`, or where the body ends for want of one */
    bool has_brace;
    bool defines_type; /* a line in it begins like a struct, union, class or enum with a body */
    int open_groups;   /* #if groups that began in it and have not ended */
} Fold;

/* Is a `{` after the token `last` certain to open no class, enum or namespace? */
bool fold_is_safe(const Token *last);

/* Skips the block whose `{` is at `brace`, and appends the directives in it. */
Fold fold_block(Str text, const char *brace, Directives *directives);

#endif
