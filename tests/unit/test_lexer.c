#include "base/name_hash.h"
#include "scaffold.h"
#include "syntax/c_lexer/lexer.h"
#include "syntax/c_lexer/skip.h"

enum { ROUNDS = 2000, LONGEST_TEXT = 200 };

/* The tokens with a space between them. A bracket that the lexer added reads `_`. */
static void assert_tokens(LexMode mode, const char *text, const char *expected)
{
    Arena arena = {0};
    Directives directives = {0};
    Buffer out = {0};
    TokenRange tokens = lexer_run(str_of(text), mode, true, &directives, &arena);
    for (const Token *token = tokens.first; token < tokens.end; token++)
        buffer_printf(&out, "%s%.*s", out.len ? " " : "",
                      STR_ARG(token->length ? token_text(token) : STR("_")));
    assert_string_equal(buffer_str(&out).ptr, expected);
    vec_free(&out);
    vec_free(&directives);
    arena_free(&arena);
}

static void operators_are_read_longest_first(void **state)
{
    (void)state;
    assert_tokens(LEX_FILE, "a->b<<=c...d::e++&&f!=g", "a -> b <<= c ... d :: e ++ && f != g");
    assert_tokens(LEX_FILE, "A<B<C>>x", "A < B < C > > x");
    assert_tokens(LEX_DIRECTIVE, "#a##b", "# a ## b");
}

static void a_literal_is_one_token(void **state)
{
    (void)state;
    assert_tokens(LEX_FILE, "f(\"a\\\"b\",'\"',L'\\'')", "f ( \"a\\\"b\" , '\"' , L'\\'' )");
    assert_tokens(LEX_FILE, "u8R\"x(a)\"\n)x\"b", "u8R\"x(a)\"\n)x\" b");
    assert_tokens(LEX_FILE, "1'000+0x1.8p3", "1'000 + 0x1.8p3");
    assert_tokens(LEX_FILE, "a \"open\nb", "a \"open b");
}

static void comments_and_directives_make_no_tokens(void **state)
{
    (void)state;
    assert_tokens(LEX_FILE, "a/*/ b */c// d \\\r\n e\nf", "a c f");
    assert_tokens(LEX_FILE, "a\n  # define b /*\n*/ c \\\n d\ne", "a e");
    assert_tokens(LEX_FILE, "#include <a//b>\nc /* open", "c");
}

static void bodies_and_initialisers_are_folded(void **state)
{
    (void)state;
    assert_tokens(LEX_FILE, "int f() { if (a) { '}'; } \"}\" /* } */ } b", "int f ( ) { } b");
    assert_tokens(LEX_FILE, "struct s { int a; } b = { 1 };", "struct s { int a ; } b = { } ;");
    assert_tokens(LEX_FILE, "struct s *f() { a; }", "struct s * f ( ) { }");
    assert_tokens(LEX_FILE, "f() { 0xAB'CD'EF; } g() { R\"(\n})\"; } h", "f ( ) { } g ( ) { } h");
}

static void brackets_always_pair(void **state)
{
    (void)state;
    assert_tokens(LEX_ASSEMBLY, ") a ( [ b", "a ( [ b _ _");
    assert_tokens(LEX_ASSEMBLY, "{ ( a } b", "{ ( a _ } b");
}

static void every_arm_of_a_conditional_is_read(void **state)
{
    (void)state;
    assert_tokens(LEX_FILE, "#if A\nf(a) {\n#else\nf(b) {\n#endif\n x; }\ng",
                  "f ( a ) { _ f ( b ) { } g");
    assert_tokens(LEX_FILE, "f() {\n#if A\n if (a) {\n#else\n if (b) {\n#endif\n } }\ng",
                  "f ( ) { } g");
    assert_tokens(LEX_FILE, "#if 0\nprose (\n#endif\ng", "prose ( _ g");
}

static void directives_know_their_subjects_and_arms(void **state)
{
    (void)state;
    const char *text = "#ifndef G\n# include <a/b.h> // c\n#else\n#define /**/ M(x) x\n#endif\n";
    Arena arena = {0};
    Directives all = {0};
    lexer_run(str_of(text), LEX_FILE, false, &all, &arena);
    assert_int_equal(all.len, 5);
    assert_true(all.items[0].negated);
    assert_text(all.items[0].subject, "G");
    assert_text(all.items[1].subject, "a/b.h");
    assert_text(all.items[3].subject, "M");
    assert_true(directives_exclude(&all, strstr(text, "a/b"), strstr(text, "M(")));
    assert_false(directives_exclude(&all, strstr(text, "a/b"), strchr(text, '\0')));
    vec_free(&all);
    arena_free(&arena);
}

static void every_method_stops_where_a_plain_search_does(void **state)
{
    (void)state;
    static const char stops[] = {'{', '}', '"', '\'', '/', '#'};
    uint64_t seed = 1;
    for (int round = 0; round < ROUNDS; round++) {
        size_t len = 1 + random_below(&seed, LONGEST_TEXT);
        char *text = memory_new(len, 1);
        for (size_t i = 0; i < len; i++)
            text[i] = (char)random_below(&seed, 256);
        const char *expected = text + len;
        for (const char *at = text + len; at-- > text;) {
            expected = memchr(stops, *at, sizeof stops) ? at : expected;
            for (SkipMethod method = SKIP_PORTABLE; method <= skip_best_method(); method++)
                assert_ptr_equal(skip_to_structure(at, text + len, method), expected);
        }
        free(text);
    }
}

static void a_name_ends_and_hashes_alike_wherever_it_stands(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int round = 0; round < ROUNDS; round++) {
        size_t len = 1 + random_below(&seed, LONGEST_TEXT);
        char *text = memory_new(len, 1);
        for (size_t i = 0; i < len; i++)
            text[i] = (char)(random_below(&seed, 4) ? 'a' + i % 26 : random_below(&seed, 256));
        for (size_t at = 0; at < len; at++) {
            Str name = {text + at, str_name_length((Str){text + at, len - at})};
            assert_ptr_equal(skip_name(name.ptr, text + len), name.ptr + name.len);
            assert_int_equal(name_hash(name.ptr, name.len, len - at), token_hash(name));
        }
        free(text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operators_are_read_longest_first),
        cmocka_unit_test(a_literal_is_one_token),
        cmocka_unit_test(comments_and_directives_make_no_tokens),
        cmocka_unit_test(bodies_and_initialisers_are_folded),
        cmocka_unit_test(brackets_always_pair),
        cmocka_unit_test(every_arm_of_a_conditional_is_read),
        cmocka_unit_test(directives_know_their_subjects_and_arms),
        cmocka_unit_test(a_name_ends_and_hashes_alike_wherever_it_stands),
        cmocka_unit_test(every_method_stops_where_a_plain_search_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
