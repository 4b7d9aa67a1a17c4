/* Tokens as the preprocessor sees them. The parser's tokens differ: their brackets always pair up,
 * `>>` and `1e+5` are several, and nothing says where a blank stood. */
#ifndef WEND_SYNTAX_C_PARSER_PP_TOKEN_H
#define WEND_SYNTAX_C_PARSER_PP_TOKEN_H

#include "base/buffer.h"
#include "syntax/c_parser/decl.h"

typedef struct {
    Token token;    /* a bracket's `value` means nothing; TOKEN_END is for marks with no text */
    uint32_t level; /* how many replacements, one within the other, have put it here */
    bool is_spaced; /* a blank or a comment stood before it */
    bool is_owed;   /* the name of a macro that was left for a later step, though it was due */
} PpToken;

typedef VEC(PpToken) PpTokens;

typedef struct {
    const PpToken *first;
    const PpToken *end;
} PpRange;

static inline PpRange pp_token_range(const PpTokens *tokens)
{
    return (PpRange){tokens->items, tokens->items ? tokens->items + tokens->len : NULL};
}

/* Appends `token`, which lies in an array of the lexer's. */
void pp_token_add(PpTokens *out, const Token *token);

/* Appends the replacement of a macro as it is written: `#define END }` has one token. */
void pp_token_add_replacement(PpTokens *out, const Decl *macro);

/* Makes `left` what `left ## right` is. False if that is not one token. `origin` becomes its
 * macro_origin(). */
bool pp_token_paste(PpToken *left, const PpToken *right, Str origin, bool is_cxx, Arena *arena);

/* Makes `string` what `#` makes of `tokens`. False if that is too long for a token. */
bool pp_token_quote(PpRange tokens, Token *string, Arena *arena);

/* Must a blank stand between this token and the one before it? It must where one was written, and
 * where the two would run together, as `-` and `-1` would. */
bool pp_token_needs_blank(const PpToken *token);

/* Appends the tokens on one line. */
void pp_token_spell(PpRange tokens, Buffer *out);

/* The tokens for the parser, in `arena`. The words are the same, in the same order. */
TokenRange pp_token_seal(PpRange tokens, Arena *arena);

#endif
