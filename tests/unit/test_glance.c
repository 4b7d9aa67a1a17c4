/* The glance that spares a search the lexer, against the lexer. */
#include "query/search/glance.h"
#include "query/unused/file_tokens.h"
#include "scaffold.h"

enum { TEXTS = 20000, PIECES_MAX = 24 };

static const char *const pieces[] = {
    "name", "name",  "name",   " name ",   " ",          " ",       "\n",  "\n",    "\n",
    "\r\n", "\\\n",  "\\\r\n", "\\",       ";",          "/*",      "*/",  "*/",    "//",
    "/",    "*",     "\"",     "\"",       "'",          "R\"(",    ")\"", "R\"x(", ")x\"",
    "u8",   "L",     "#",      "#define ", "#include <", "#error ", ">",   "1",     "1.",
    "1e+",  "0x1p-", ".",      "$",        "(",          ")",       "{",   "}",
};

static bool is_word_edge(Str text, size_t at)
{
    return at >= text.len || text.ptr[at] == '$' || !str_is_name_byte((unsigned char)text.ptr[at]);
}

/* Returns how many names it has taken for code. */
static size_t check_text(Str text)
{
    Glance glance = {.text = text};
    FileTokens tokens = {.text = text};
    size_t accepted = 0;
    for (size_t start = 0, end; (end = start + strlen("name")) <= text.len; start++) {
        if (!str_equal(str_slice(text, start, end), STR("name")) ||
            !is_word_edge(text, start - 1) || !is_word_edge(text, end) ||
            !glance_is_code(&glance, start, end))
            continue;
        const Token *token = file_tokens_at(&tokens, (uint32_t)start);
        if (!token || token->text != text.ptr + start || !token_spells(token, "name"))
            fail_msg("byte %zu is no name in code: <%.*s>", start, STR_ARG(text));
        accepted++;
    }
    file_tokens_free(&tokens);
    return accepted;
}

static void what_it_takes_for_code_is_a_name_to_the_lexer(void **state)
{
    (void)state;
    uint64_t seed = 11;
    size_t accepted = 0;
    Buffer text = {0};
    for (size_t i = 0; i < TEXTS; i++) {
        text.len = 0;
        for (size_t count = 1 + random_below(&seed, PIECES_MAX); count > 0; count--)
            buffer_add(&text, str_of(pieces[random_below(&seed, COUNT_OF(pieces))]));
        accepted += check_text(buffer_str(&text));
    }
    vec_free(&text);
    assert_true(accepted > TEXTS / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_it_takes_for_code_is_a_name_to_the_lexer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
