/* Every token of a C or C++ file, with no body folded. The file is lexed when first asked about. */
#ifndef WEND_QUERY_UNUSED_FILE_TOKENS_H
#define WEND_QUERY_UNUSED_FILE_TOKENS_H

#include "syntax/c_lexer/lexer.h"

/* Start with `(FileTokens){.text = text}`. */
typedef struct {
    Str text;
    TokenRange code;
    Directives directives;
    const Directive *lexed; /* the last directive that was asked for, and its tokens */
    TokenRange of_lexed;
    Arena arena;
} FileTokens;

/* The tokens outside directives. It fills `directives` too. */
TokenRange file_tokens_code(FileTokens *tokens);

/* The directive that covers `offset`, or NULL. */
const Directive *file_tokens_directive_at(FileTokens *tokens, uint32_t offset);

/* The token that covers `offset`, in code or in a directive; NULL in a comment. */
const Token *file_tokens_at(FileTokens *tokens, uint32_t offset);

void file_tokens_free(FileTokens *tokens);

#endif
