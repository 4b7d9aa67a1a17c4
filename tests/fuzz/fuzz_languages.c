/* The scanner and the dialects. An input's first line is the name of its file. */
#include "syntax/dialects/scopes.h"
#include "syntax/table/languages.h"
#include "syntax/text/definers.h"

#include <assert.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Str text = {(const char *)data, size};
    const Language *language = language_of_path(str_take(&text, '\n'));
    Tags tags = {0};
    if (language && language->definers)
        definers_read(language, text, &tags);

    Scopes scopes = {0};
    Arena arena = {0};
    scopes_read(&scopes, language, text, &tags);
    for (uint32_t at = 1; at < scopes.lexemes.len; at++) {
        const Lexeme *lexeme = scopes_lexeme(&scopes, at);
        assert(scopes_lexeme_at(&scopes, lexeme->offset) == at);
        assert(!lexeme->opens ||
               (lexeme->link > at && scopes_lexeme(&scopes, lexeme->link)->link == at));
        const NameBinding *visible = scopes_visible(&scopes, at);
        assert(!visible || str_equal(visible->name, scopes_text(&scopes, at)));
        if (lexeme->binding)
            scopes_path(&scopes, scopes.bindings.items[lexeme->binding].region, &arena);
    }
    arena_free(&arena);
    scopes_free(&scopes);
    vec_free(&tags);
    return 0;
}
