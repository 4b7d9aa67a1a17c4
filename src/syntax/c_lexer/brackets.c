#include "syntax/c_lexer/brackets.h"

enum { PADDING = 3, OPEN_TO_CLOSE = TOKEN_CLOSE_PAREN - TOKEN_OPEN_PAREN };

static void pad(Brackets *brackets, const char *at)
{
    for (int i = 0; i < PADDING; i++)
        vec_push(&brackets->tokens, (Token){.text = at, .flags = TOKEN_STARTS_LINE});
}

void brackets_begin(Brackets *brackets, size_t expected_tokens)
{
    *brackets = (Brackets){0};
    vec_reserve(&brackets->tokens, expected_tokens + (size_t)2 * PADDING);
    pad(brackets, "");
}

static Token *innermost(Brackets *brackets)
{
    return brackets->open.len ? &brackets->tokens.items[vec_last(&brackets->open)] : NULL;
}

static void close_innermost(Brackets *brackets, Token closer)
{
    Token *opener = innermost(brackets);
    closer.type = opener->type + OPEN_TO_CLOSE;
    closer.value = opener->value = (uint32_t)brackets->tokens.len - vec_last(&brackets->open);
    brackets->open_braces -= opener->type == TOKEN_OPEN_BRACE;
    brackets->open.len--;
    vec_push(&brackets->tokens, closer);
}

void brackets_force_close(Brackets *brackets, const char *at)
{
    if (brackets->open.len)
        close_innermost(brackets, (Token){.text = at});
}

static void add_closer(Brackets *brackets, Token closer)
{
    if (closer.type == TOKEN_CLOSE_BRACE && brackets->open_braces)
        while (innermost(brackets)->type != TOKEN_OPEN_BRACE)
            brackets_force_close(brackets, closer.text);
    const Token *opener = innermost(brackets);
    if (opener && opener->type + OPEN_TO_CLOSE == closer.type)
        close_innermost(brackets, closer);
}

static void mark_open(Brackets *brackets, size_t index)
{
    vec_push(&brackets->open, (uint32_t)index);
    brackets->open_braces += brackets->tokens.items[index].type == TOKEN_OPEN_BRACE;
}

void brackets_add_structure(Brackets *brackets, Token token)
{
    if (token_closes(&token)) {
        add_closer(brackets, token);
        return;
    }
    if (token.type == TOKEN_COMMA || token.type == TOKEN_SEMICOLON) {
        Token *opener = innermost(brackets);
        token.value = opener ? (uint32_t)brackets->tokens.len - vec_last(&brackets->open) : 0;
        if (opener && token.type == TOKEN_SEMICOLON)
            opener->flags |= TOKEN_HOLDS_SEMICOLON;
    }
    vec_push(&brackets->tokens, token);
    if (token_opens(&token))
        mark_open(brackets, brackets->tokens.len - 1);
}

void brackets_reopen(Brackets *brackets, size_t since)
{
    for (size_t i = brackets->tokens.len; i-- > since;) {
        Token *closer = &brackets->tokens.items[i];
        if (!token_closes(closer) || i - closer->value >= since)
            continue;
        mark_open(brackets, i - closer->value);
        closer->type = closer->type == TOKEN_CLOSE_BRACE ? TOKEN_SEMICOLON : TOKEN_COMMA;
        closer->flags |= TOKEN_NOISE;
    }
}

TokenRange brackets_finish(Brackets *brackets, const char *at, Arena *arena)
{
    while (brackets->open.len)
        brackets_force_close(brackets, at);
    pad(brackets, at);
    size_t count = brackets->tokens.len;
    const Token *kept = arena_copy(arena, brackets->tokens.items, count * sizeof(Token));
    vec_free(&brackets->tokens);
    vec_free(&brackets->open);
    return (TokenRange){kept + PADDING, kept + count - PADDING};
}
