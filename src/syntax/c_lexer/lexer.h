/* From C or C++ text to tokens. Every arm of an #if is read; where the arms each open or close a
 * bracket, that of the last arm counts. */
#ifndef WEND_SYNTAX_C_LEXER_LEXER_H
#define WEND_SYNTAX_C_LEXER_LEXER_H

#include "syntax/c_lexer/directive.h"
#include "syntax/c_lexer/grammar.h"
#include "syntax/c_lexer/token.h"

/* A file outside its bodies, or one body, is read no further than this. */
enum { LEXER_MOST_TOKENS = 3000000 };

typedef enum {
    LEX_FILE,      /* bodies and initialisers are folded, and directives recorded */
    LEX_ASSEMBLY,  /* directives are recorded, and nothing is folded */
    LEX_BLOCK,     /* the text lies between two braces, which become its first and last tokens */
    LEX_DIRECTIVE, /* part of one directive: `#` and `##` are operators */
} LexMode;

/* The tokens point into `text` and lie in `arena`. `directives` is NULL in the last two modes. */
TokenRange lexer_run(Str text, LexMode mode, bool is_cxx, Directives *directives, Arena *arena);

/* Lexes the parts of a grammar one after another, as C++, and sets the `token_count` of each. A
 * name is one token and an action is a folded block. Code is read as by LEX_FILE, and gains a last
 * `;`. */
TokenRange lexer_run_grammar(GrammarParts *parts, Directives *directives, Arena *arena);

#endif
