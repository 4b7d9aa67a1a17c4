/* Telling C++ from C where a file's name does not: `.h` is both, and some trees compile their `.c`
 * files as C++. Such a file is lexed as C++, and its tokens are then searched for what C lacks. */
#ifndef WEND_SYNTAX_C_LEXER_CXX_SIGNS_H
#define WEND_SYNTAX_C_LEXER_CXX_SIGNS_H

#include "syntax/c_lexer/directive.h"
#include "syntax/c_lexer/token.h"

typedef enum {
    CXX_NOWHERE,
    CXX_GUARDED, /* only under `#ifdef __cplusplus` or `#if 0`, so a C compiler takes the file */
    CXX_REQUIRED,
} CxxSigns;

/* Folded bodies are not looked into. */
CxxSigns cxx_signs_find(TokenRange tokens, const Directives *directives);

/* Makes names of the words that only C++ reserves. */
void cxx_signs_demote_keywords(TokenRange tokens);

#endif
