#include "scaffold.h"
#include "syntax/c_parser/macro.h"

static Decl *find_macro(void *context, const Token *name)
{
    const Directive *line = unit_next_macro_line(context, token_text(name), NULL);
    return line ? unit_macro(context, line) : NULL;
}

/* Expands all the code of `text`, whose last line is the use. */
static TokenRange expand(Str text, Arena *arena)
{
    Unit *unit = unit_read(text, FAMILY_C, arena);
    TokenRange tokens =
        macro_expand(unit->root->extent, str_after_last(text, '\n'), find_macro, unit, arena);
    unit_free(unit);
    return tokens;
}

static void assert_expands(const char *text, const char *expected)
{
    Arena arena = {0};
    Buffer out = {0};
    TokenRange tokens = expand(str_of(text), &arena);
    for (const Token *token = tokens.first; token < tokens.end; token++)
        buffer_printf(&out, "%s%.*s", out.len ? " " : "", STR_ARG(token_text(token)));
    assert_string_equal(buffer_str(&out).ptr, expected);
    vec_free(&out);
    arena_free(&arena);
}

static void arguments_are_put_in_and_rescanned(void **state)
{
    (void)state;
    assert_expands("#define F(a, b) b a\nF((x, y), z) F", "z ( x , y ) F");
    assert_expands("#define F(a) [a]\n#define G F\nG(G(1))", "[ [ 1 ] ]");
    assert_expands("#define F (a) a\nF(1)", "( a ) a ( 1 )");
    assert_expands("#define S(a) #a b\nS(x)", "\"\" b");
}

static void pasting_takes_arguments_unexpanded(void **state)
{
    (void)state;
    assert_expands("#define N 1\n#define C(a, b) a##b\n#define D(a, b) C(a, b)\nC(x, N) D(x, N)",
                   "xN x1");
    assert_expands("#define C(a, b, c) k a##b##c\nC(, , z) C(x, , z) C(, , )", "k z k xz k");
}

static void variadic_macros_take_the_rest(void **state)
{
    (void)state;
    assert_expands("#define F(a, ...) g(a, ##__VA_ARGS__)\nF(1) F(1, 2, 3)",
                   "g ( 1 ) g ( 1 , 2 , 3 )");
    assert_expands("#define F(rest...) rest\nF(1, 2)", "1 , 2");
}

static void a_macro_does_not_recur(void **state)
{
    (void)state;
    assert_expands("#define A B x\n#define B A y\nA", "A y x");
    assert_expands("#define F(a) a F(a)\nF(F(1))", "1 F ( 1 ) F ( 1 F ( 1 ) )");
}

static void a_pasted_name_remembers_its_spelled_part(void **state)
{
    (void)state;
    Str text = STR("#define C(a) x_##a\n#define D(a) C(a##_y)\nD(read)");
    Arena arena = {0};
    const Token *name = expand(text, &arena).first;
    assert_text(token_text(name), "x_read_y");
    assert_text(macro_origin(name), "read");
    assert_ptr_equal(macro_origin(name).ptr, strstr(text.ptr, "read"));
    arena_free(&arena);
}

static size_t count_tokens(Buffer *text)
{
    Arena arena = {0};
    TokenRange tokens = expand(buffer_str(text), &arena);
    size_t count = (size_t)(tokens.end - tokens.first);
    arena_free(&arena);
    vec_free(text);
    return count;
}

static size_t tokens_of_doubling(int levels)
{
    Buffer text = {0};
    for (int i = 1; i <= levels; i++)
        buffer_printf(&text, "#define M%d M%d M%d\n", i, i - 1, i - 1);
    buffer_printf(&text, "M%d", levels);
    return count_tokens(&text);
}

static size_t tokens_of_nesting(int levels)
{
    Buffer text = {0};
    buffer_add(&text, STR("#define F(a) a\n"));
    for (int i = 0; i <= 2 * levels; i++)
        buffer_add(&text, i < levels ? STR("F(") : i == levels ? STR("x") : STR(")"));
    return count_tokens(&text);
}

static void an_expansion_past_a_limit_is_empty(void **state)
{
    (void)state;
    assert_int_equal(tokens_of_doubling(10), 1024);
    assert_int_equal(tokens_of_doubling(60), 0);
    assert_int_equal(tokens_of_nesting(MACRO_MOST_NESTING - 1), 1);
    assert_int_equal(tokens_of_nesting(MACRO_MOST_NESTING + 1), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arguments_are_put_in_and_rescanned),
        cmocka_unit_test(pasting_takes_arguments_unexpanded),
        cmocka_unit_test(variadic_macros_take_the_rest),
        cmocka_unit_test(a_macro_does_not_recur),
        cmocka_unit_test(a_pasted_name_remembers_its_spelled_part),
        cmocka_unit_test(an_expansion_past_a_limit_is_empty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
