#include "query/unused/file_tokens.h"

TokenRange file_tokens_code(FileTokens *tokens)
{
    if (!tokens->code.first)
        tokens->code =
            lexer_run(tokens->text, LEX_ASSEMBLY, false, &tokens->directives, &tokens->arena);
    return tokens->code;
}

const Directive *file_tokens_directive_at(FileTokens *tokens, uint32_t offset)
{
    file_tokens_code(tokens);
    const char *position = tokens->text.ptr + offset;
    const Directive *line = directives_before(&tokens->directives, position);
    return line && position < line->text.ptr + line->text.len ? line : NULL;
}

static const Token *find_token(TokenRange range, const char *position)
{
    const Token *first = range.first;
    while (range.first < range.end) {
        const Token *middle = range.first + (range.end - range.first) / 2;
        if (middle->text <= position)
            range.first = middle + 1;
        else
            range.end = middle;
    }
    const Token *last = range.first - 1;
    return range.first > first && position < last->text + last->length ? last : NULL;
}

const Token *file_tokens_at(FileTokens *tokens, uint32_t offset)
{
    const Directive *line = file_tokens_directive_at(tokens, offset);
    if (line && line != tokens->lexed) {
        tokens->lexed = line;
        tokens->of_lexed = lexer_run(line->text, LEX_DIRECTIVE, false, NULL, &tokens->arena);
    }
    return find_token(line ? tokens->of_lexed : tokens->code, tokens->text.ptr + offset);
}

void file_tokens_free(FileTokens *tokens)
{
    vec_free(&tokens->directives);
    arena_free(&tokens->arena);
}
