#include "scaffold.h"
#include "syntax/c_parser/expander.h"
#include "syntax/c_parser/macro.h"

static Decl *find_macro(void *context, const Token *name)
{
    const Directive *line = unit_next_macro_line(context, token_text(name), NULL);
    return line ? unit_macro(context, line) : NULL;
}

/* Expands all the code of `text`, whose last line is the use. */
static Expansion expand(Str text, uint32_t steps, Arena *arena)
{
    Unit *unit = unit_read(text, FAMILY_C, arena);
    ExpanderInput input = {unit->root->extent, .use = str_after_last(text, '\n'),
                           .find = find_macro, .context = unit, .steps = steps};
    Expansion expansion = expander_run(&input, arena);
    unit_free(unit);
    return expansion;
}

static void assert_step(const char *text, uint32_t steps, const char *expected)
{
    Arena arena = {0};
    Buffer out = {0};
    pp_token_spell(expand(str_of(text), steps, &arena).tokens, &out);
    assert_string_equal(buffer_str(&out).ptr, expected);
    vec_free(&out);
    arena_free(&arena);
}

static void assert_expands(const char *text, const char *expected)
{
    assert_step(text, 0, expected);
}

static void arguments_are_put_in_and_rescanned(void **state)
{
    (void)state;
    assert_expands("#define F(a, b) b a\nF((x, y), z) F", "z (x, y) F");
    assert_expands("#define F(a) [a]\n#define G F\nG(G(1))", "[[1]]");
    assert_expands("#define F (a) a\nF(1)", "(a) a(1)");
    assert_expands("#define inline __inline\ninline int x", "__inline int x");
}

static void tokens_do_not_run_together(void **state)
{
    (void)state;
    assert_expands("#define N(a) -a\nN(-1) N(x >> 1e+5)", "- -1 -x >> 1e+5");
    assert_expands("#define I(a) a\nI(x)I(y) I(v<int>)>", "x y v<int> >");
}

static void brackets_need_not_pair_in_a_replacement(void **state)
{
    (void)state;
    assert_expands("#define B(n) enum n {\n#define E /* ) */ };\nB(e) x E", "enum e { x };");
    assert_expands("#define F(a) <a>\n#define O F(\n(O 1)", "(<1>");
}

static void quoting_keeps_blanks_and_escapes_literals(void **state)
{
    (void)state;
    assert_expands("#define S(a) #a\nS( x  +/**/y-'\\n' \"a\" )", "\"x + y-'\\\\n' \\\"a\\\"\"");
    assert_expands("#define S(a) L ## #a\n#define T(a) S(<a.h>)\nS() T( io )", "L\"\" L\"<io.h>\"");
}

static void pasting_takes_arguments_unexpanded(void **state)
{
    (void)state;
    assert_expands("#define N 1\n#define C(a, b) a##b\n#define D(a, b) C(a, b)\nC(x, N) D(x, N)",
                   "xN x1");
    assert_expands("#define C(a, b, c) k a##b##c\nC(, , z) C(x, , z) C(, , )", "k z k xz k");
    assert_expands("#define U(op) a op##= b\nU(>>) U(+)", "a >>= b a += b");
}

static void variadic_macros_take_the_rest(void **state)
{
    (void)state;
    assert_expands("#define F(a, ...) g(a, ##__VA_ARGS__)\nF(1) F(1,) F(1, 2, 3)",
                   "g(1) g(1,) g(1,2, 3)");
    assert_expands("#define F(rest...) rest\nF(1, 2)", "1, 2");
    assert_expands("#define E\n#define F(...) g(0 __VA_OPT__(, x##__VA_ARGS__))\nF() F(E) F(1)",
                   "g(0 ) g(0 ) g(0 , x1)");
}

static void a_macro_does_not_recur(void **state)
{
    (void)state;
    assert_expands("#define A B x\n#define B A y\nA", "A y x");
    assert_expands("#define F(a) a F(a)\nF(F(1))", "1 F(1) F(1 F(1))");
}

static void each_step_is_one_level(void **state)
{
    (void)state;
    const char *list = "#define L(X) X(1)\n#define I(n) [n K]\n#define K 7\nL(I)";
    assert_step(list, 1, "I(1)");
    assert_step(list, 2, "[1 K]");
    assert_step(list, 3, "[1 7]");
}

static void no_step_pastes_half_an_argument(void **state)
{
    (void)state;
    const char *text = "#define A B\n#define B C\n#define C D\n#define P(a) a##1\n"
                       "#define Q(a) P(a)\nQ(A)";
    assert_step(text, 2, "P(C)");
    assert_step(text, 3, "D1");
}

static void what_a_compiler_refuses_is_faulty(void **state)
{
    (void)state;
    Arena arena = {0};
    assert_true(expand(STR("#define F(a) a\nF(1, 2)"), 0, &arena).is_faulty);
    assert_true(expand(STR("#define F(a) a##+\nF(x)"), 0, &arena).is_faulty);
    assert_false(expand(STR("#define F() 1\nF()"), 0, &arena).is_faulty);
    arena_free(&arena);
}

static void a_pasted_name_remembers_its_spelled_part(void **state)
{
    (void)state;
    Str text = STR("#define C(a) x_##a\n#define D(a) C(a##_y)\nD(read)");
    Arena arena = {0};
    const Token *name = &expand(text, 0, &arena).tokens.first->token;
    assert_text(token_text(name), "x_read_y");
    assert_text(macro_origin(name), "read");
    assert_ptr_equal(macro_origin(name).ptr, strstr(text.ptr, "read"));
    arena_free(&arena);
}

static size_t count_tokens(Buffer *text)
{
    Arena arena = {0};
    PpRange tokens = expand(buffer_str(text), 0, &arena).tokens;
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
    assert_int_equal(tokens_of_nesting(EXPANDER_MOST_NESTING - 1), 1);
    assert_int_equal(tokens_of_nesting(EXPANDER_MOST_NESTING + 1), 0);
}

/* Macro number N takes N % 5 - 1 parameters, of which a third is `...`; or none at all. */
enum { RANDOM_MACROS = 8, RANDOM_PROGRAMS = 3000 };

static const char *pick(uint64_t *seed, const char *const *choices, size_t count)
{
    return choices[random_below(seed, count)];
}

static void add_terms(Buffer *out, uint64_t *seed, int parameters, int depth);

static void add_call(Buffer *out, uint64_t *seed, int parameters, int depth)
{
    size_t number = random_below(seed, RANDOM_MACROS);
    buffer_printf(out, " M%zu", number);
    if (number % 5 == 0 || random_below(seed, 8) == 0)
        return;
    size_t count = number % 5 == 4 ? 2 + random_below(seed, 3) : number % 5 - 1;
    buffer_add(out, STR("("));
    for (size_t i = 0; i < count; i++) {
        buffer_add(out, i ? STR(",") : STR(""));
        add_terms(out, seed, parameters, depth - 1);
    }
    buffer_add(out, STR(")"));
}

static void add_terms(Buffer *out, uint64_t *seed, int parameters, int depth)
{
    static const char *const names[] = {"a", "b", "__VA_ARGS__"};
    static const char *const plain[] = {" x", " M",  " 1",        " 4", "+",
                                        " -", " >>", " \"s\\n\"", " ()"};
    for (size_t left = random_below(seed, 4); left > 0; left--) {
        const char *name = parameters > 0 ? pick(seed, names, (size_t)parameters) : NULL;
        size_t choice = random_below(seed, 12);
        if (choice < 4 && depth > 0)
            add_call(out, seed, parameters, depth);
        else if (choice < 7 && name)
            buffer_printf(out, " %s", name);
        else if (choice == 7 && name)
            buffer_printf(out, " #%s", name);
        else if (choice == 8 && name)
            buffer_printf(out, " %s ## %s", random_below(seed, 2) ? "M" : "a", name);
        else if (choice == 9 && parameters == 3)
            buffer_add(out, str_of(pick(seed,
                                        (const char *[]){" (0, ## __VA_ARGS__)", " __VA_OPT__(, a)",
                                                         " a ## __VA_OPT__(b b) ## 1",
                                                         " #__VA_OPT__(a ## b x)"},
                                        4)));
        else
            buffer_add(out, str_of(pick(seed, plain, COUNT_OF(plain))));
    }
}

static void write_program(Buffer *out, uint64_t *seed)
{
    static const char *const heads[] = {"", "()", "(a)", "(a, b)", "(a, b, ...)"};
    for (int i = 0; i < RANDOM_MACROS; i++) {
        buffer_printf(out, "#define M%d%s ", i, heads[i % 5]);
        add_terms(out, seed, i % 5 - 1, 2);
        buffer_add(out, STR("\n"));
    }
    buffer_add(out, STR("@"));
    add_call(out, seed, 0, 3);
    add_call(out, seed, 0, 2);
    buffer_add(out, STR(" ;"));
}

static void drop_blanks(Str text, Buffer *out)
{
    out->len = 0;
    for (size_t i = 0; i < text.len; i++)
        if (!str_is_one_of(text.ptr[i], " \n"))
            vec_push(out, text.ptr[i]);
}

static void random_macros_expand_as_the_compiler_does(void **state)
{
    Sandbox *sandbox = *state;
    uint64_t seed = 13;
    Buffer all = {0};
    Buffer text = {0};
    Strs programs = {0};
    for (int i = 0; i < RANDOM_PROGRAMS; i++) {
        text.len = 0;
        write_program(&text, &seed);
        Arena arena = {0};
        Expansion expansion = expand(buffer_str(&text), 0, &arena);
        arena_free(&arena);
        if (expansion.is_faulty || expansion.is_too_long)
            continue;
        vec_push(&programs, arena_str(&sandbox->arena, buffer_str(&text)));
        buffer_printf(&all, "%s\n", buffer_str(&text).ptr);
        for (int macro = 0; macro < RANDOM_MACROS; macro++)
            buffer_printf(&all, "#undef M%d\n", macro);
    }
    assert_true(programs.len > RANDOM_PROGRAMS / 2);
    sandbox_write(sandbox, "all.c", buffer_str(&all));
    Buffer output = {0};
    Command gcc = {.arguments = (const char *[]){"gcc", "-E", "-P", "-w",
                                                 sandbox_path(sandbox, "all.c").ptr, NULL}};
    assert_true(process_run(&gcc, &output, 60 * 1000, NULL, NULL));
    Str rest = buffer_str(&output);
    (void)str_take(&rest, '@');
    vec_each (Str, program, &programs) {
        Expansion whole = expand(*program, 0, &sandbox->arena);
        /* The last step is the whole. */
        PpRange tokens = expand(*program, whole.steps, &sandbox->arena).tokens;
        assert_int_equal(tokens.end - tokens.first, whole.tokens.end - whole.tokens.first);
        all.len = 0;
        pp_token_spell((PpRange){tokens.first + 1, tokens.end}, &all);
        drop_blanks(buffer_str(&all), &text);
        drop_blanks(str_take(&rest, '@'), &all);
        if (!str_equal(buffer_str(&text), buffer_str(&all)))
            fail_msg("%s\ngives %s\nnot %s", program->ptr, text.items, all.items);
    }
    vec_free(&all);
    vec_free(&text);
    vec_free(&output);
    vec_free(&programs);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arguments_are_put_in_and_rescanned),
        cmocka_unit_test(tokens_do_not_run_together),
        cmocka_unit_test(brackets_need_not_pair_in_a_replacement),
        cmocka_unit_test(quoting_keeps_blanks_and_escapes_literals),
        cmocka_unit_test(each_step_is_one_level),
        cmocka_unit_test(no_step_pastes_half_an_argument),
        cmocka_unit_test(what_a_compiler_refuses_is_faulty),
        sandbox_test(random_macros_expand_as_the_compiler_does),
        cmocka_unit_test(pasting_takes_arguments_unexpanded),
        cmocka_unit_test(variadic_macros_take_the_rest),
        cmocka_unit_test(a_macro_does_not_recur),
        cmocka_unit_test(a_pasted_name_remembers_its_spelled_part),
        cmocka_unit_test(an_expansion_past_a_limit_is_empty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
