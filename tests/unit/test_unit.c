#include "scaffold.h"
#include "syntax/c_parser/facts.h"
#include "syntax/c_parser/unit.h"

/* Writes `kind:name`, then `?` if it only declares, then what it holds in braces. A block has no
 * kind, and a macro's use reads `name!`. */
static void describe(Decl *scope, Buffer *out)
{
    DeclList children = unit_parameters(scope);
    for (size_t i = 0; i < children.len; i++) {
        Decl *decl = children.items[i];
        Str kind = decl->kind == KIND_USING ? STR("using") : kind_name(decl->kind);
        buffer_printf(out, "%s%.*s%s%.*s%s%s{", i ? " " : "", STR_ARG(kind), kind.len ? ":" : "",
                      STR_ARG(decl->name), decl->flags & DECL_ONLY_DECLARES ? "?" : "",
                      decl->flags & DECL_INVOCATION ? "!" : "");
        describe(decl, out);
        if (decl->body && kind_is_function(decl->kind)) {
            buffer_add(out, vec_last(out) == '{' ? STR("") : STR(" "));
            describe(unit_block(decl, decl->body), out);
        }
        out->len -= vec_last(out) == ' ';
        if (vec_last(out) == '{')
            out->len--;
        else
            vec_push(out, '}');
    }
}

static void assert_declares(Family family, const char *text, const char *expected)
{
    Arena arena = {0};
    Buffer out = {0};
    Unit *unit = unit_read(str_of(text), family, &arena);
    describe(unit->root, &out);
    assert_string_equal(buffer_str(&out).ptr, expected);
    vec_free(&out);
    unit_free(unit);
    arena_free(&arena);
}

/* The names that are unread, in order, with `?` after one that is declared as a guess. */
static void assert_unread(Family family, const char *text, const char *expected)
{
    Arena arena = {0};
    Buffer out = {0};
    Unit *unit = unit_read(str_of(text), family, &arena);
    for (const char *at = text; *at; at++) {
        Spot spot = unit_spot(unit, at);
        if (!spot.token || spot.token->text != at || spot.token->type != TOKEN_NAME ||
            !unit_is_unread(spot))
            continue;
        bool is_guess = spot.scope->name_token == spot.token && spot.scope->kind != KIND_NONE &&
                        (spot.scope->flags & DECL_GUESSED);
        buffer_printf(&out, "%s%.*s%s", out.len ? " " : "", STR_ARG(token_text(spot.token)),
                      is_guess ? "?" : "");
    }
    assert_string_equal(out.len ? buffer_str(&out).ptr : "", expected);
    vec_free(&out);
    unit_free(unit);
    arena_free(&arena);
}

static void the_parser_knows_what_it_has_not_read(void **state)
{
    (void)state;
    assert_unread(FAMILY_C, "T a = b;\nREGISTER(a)\nint f(T p) { T *q = p; each(p, q) g(q); }", "");
    assert_unread(FAMILY_C, "int a;\nT b % c;\nint d;", "T b? c");
    assert_unread(FAMILY_C, "void f() { a(); IGNORE close(fd); b(); }", "IGNORE close fd");
    assert_unread(FAMILY_C, "void f() { repeat(i, n) sum = i; }", "repeat i n sum? i");
    assert_unread(FAMILY_C, "void f() { __asm { mov eax, total } a(); }", "mov eax total");
    assert_unread(FAMILY_C, "int a;\n{ use(b); }", "use b");
    assert_unread(FAMILY_C, "#define M T b % c\n", "");
}

static void a_macro_line_is_found_from_any_place(void **state)
{
    (void)state;
    const char *text = "#define A 1\n#define B\n#undef A\n#define A 2\n";
    Arena arena = {0};
    Unit *unit = unit_read(str_of(text), FAMILY_C, &arena);
    const Directive *lines = unit->directives.items;
    assert_ptr_equal(unit_macro_line_before(unit, STR("A"), NULL), lines + 3);
    assert_ptr_equal(unit_macro_line_before(unit, STR("A"), lines[3].text.ptr), lines + 2);
    assert_ptr_equal(unit_macro_line_before(unit, STR("A"), lines[2].text.ptr), lines);
    assert_null(unit_macro_line_before(unit, STR("A"), text));
    assert_ptr_equal(unit_next_macro_line(unit, STR("A"), lines), lines + 2);
    assert_null(unit_next_macro_line(unit, STR("C"), NULL));
    unit_free(unit);
    arena_free(&arena);
}

static void a_macro_that_renames_leaves_a_clue(void **state)
{
    (void)state;
    Facts facts = {0};
    Buffer out = {0};
    facts_read(&facts,
               STR("#define a b\n#define c (d->e[0].f) /* g */\n#define h h\n"
                   "#define i j + 1\n#define k(l) l\n#define m n(1)\n"),
               FAMILY_C);
    vec_each (Tag, tag, &facts.tags)
        if (tag->kind == KIND_MACRO_ALIAS)
            buffer_printf(&out, "%.*s=%.*s ", STR_ARG(tag->scope), STR_ARG(tag->name));
    assert_string_equal(buffer_str(&out).ptr, "a=b c=f ");
    vec_free(&out);
    facts_free(&facts);
}

static void c_declarators_give_their_names(void **state)
{
    (void)state;
    assert_declares(FAMILY_C, "int a, *b[2] = {0}, (*c)(int n); extern T d; T *e(void);",
                    "variable:a variable:b variable:c{argument:n} variable:d? function:e?");
    assert_declares(FAMILY_C, "typedef struct s { int a : 2, : 1; union { T b; }; } t; struct u;",
                    "struct:s{member:a union:{member:b}} typedef:t struct:u?");
    assert_declares(FAMILY_C, "enum e { A = F(1, 2), B };", "enum:e{enumerator:A enumerator:B}");
    assert_declares(FAMILY_C, "int f(a, b) char *b; int a; { }",
                    "function:f{argument:b argument:a}");
    assert_declares(FAMILY_C, "void (*handler(int n))(int); int class, new;",
                    "function:handler?{argument:n} variable:class variable:new");
}

static void macros_among_declarations_hide_nothing(void **state)
{
    (void)state;
    assert_declares(FAMILY_C, "static int __init __printf(1, 2) f(T __user *p) __cold { }",
                    "function:f{argument:p}");
    assert_declares(FAMILY_C, "REGISTER(a)\nint b __aligned(8);\nstatic DEFINE_LOCK(c);",
                    "REGISTER! variable:b DEFINE_LOCK!");
    assert_declares(FAMILY_CXX, "class MY_API A final : B { MY_OBJECT\n int c; };",
                    "class:A{member:c}");
}

static void the_file_tells_a_reserved_name_from_an_attribute(void **state)
{
    (void)state;
    assert_declares(FAMILY_C, "int __attr __a, __b __attr; int f() { return __a + __b; }",
                    "variable:__a variable:__b function:f");
    assert_declares(FAMILY_C, "extern char __attr __a[];", "variable:__a?");
    assert_declares(FAMILY_C, "#define __attr\nT __attr __a; T __b __attr;",
                    "variable:__a variable:__b");
    assert_declares(FAMILY_C, "void f(int __attr __a) { int __attr __b; g(__a, &__b); }",
                    "function:f{argument:__a local:__b}");
    assert_declares(FAMILY_C, "int __a __attr; int b __attr = 1;", "variable:__a variable:b");
}

static void a_constraint_ends_before_what_it_constrains(void **state)
{
    (void)state;
    assert_declares(
        FAMILY_CXX,
        "template <class T> requires (A<T>) || n::b<T> struct S { int m; };"
        "template <class T> requires requires (T t) { t.x; } T f();"
        "template <class T> requires A<T> && __is_enum(T) using U = T;"
        "template <class T> requires A<T> template <class V> requires B<V> T S<T>::g() { }",
        "struct:S{member:m} function:f? typedef:U function:g");
    assert_declares(
        FAMILY_CXX,
        "struct S { void f() requires A<T> { int a; } S() requires B = default;"
        "auto g() -> T requires requires { T::x; } { int b; }"
        "void h() requires (C) { int c; } int m; };",
        "struct:S{method:f{local:a} method:S method:g{local:b} method:h{local:c} member:m}");
    assert_declares(FAMILY_CXX, "template <class T> concept C = A<T, U> && B<T, V> && D;",
                    "variable:C");
    assert_declares(FAMILY_CXX,
                    "struct S { template <class T> requires A<T> explicit(!B<T>) S(T a); };",
                    "struct:S{method:S?{argument:a}}");
    assert_declares(FAMILY_CXX, "bool requires(int); int f() { if (requires(1)) { int a; } }",
                    "function:requires?{argument:} function:f{{{local:a}}}");
}

static void requirements_declare_only_their_parameters(void **state)
{
    (void)state;
    assert_declares(FAMILY_CXX, "template <class T> concept C = requires (T a, T b) { a * b; };",
                    "variable:C{function:{argument:a argument:b}}");
    assert_declares(FAMILY_CXX, "void f() { g(requires { a & b; }, []<class T>(T c) {}); }",
                    "function:f{{function:{argument:c}}}");
}

static void cxx_members_and_scopes_nest(void **state)
{
    (void)state;
    assert_declares(FAMILY_CXX,
                    "namespace a::b { struct S { S() : m(1), n{2} {} ~S(); int m; "
                    "bool operator ==(S o) const; using T = V<int>; friend void f(); }; }",
                    "namespace:a{namespace:b{struct:S{method:S method:~S? member:m "
                    "method:operator==?{argument:o} typedef:T function:f?}}}");
    assert_declares(FAMILY_CXX, "extern \"C\" { int f(); } using a::b; T v(1); T g(U);",
                    "function:f? using:b variable:v function:g?{argument:}");
    assert_declares(FAMILY_CXX, "template <class T> M<T, 2> A<T>::f(P<T, T> p) { }",
                    "function:f{argument:p}");
}

static void locals_belong_to_their_blocks(void **state)
{
    (void)state;
    assert_declares(FAMILY_C, "void f() { T *a; a * 2; for (int i;;) { U b; } g(c); out: ; }",
                    "function:f{local:a {local:i {local:b}} label:out}");
    assert_declares(FAMILY_C, "void f() { x = ({ int t; t; }); }", "function:f{{local:t}}");
    assert_declares(FAMILY_CXX, "void f() { auto [a, b] = p; if (T *c = g()) h([](int d) {}); }",
                    "function:f{local:a local:b {local:c {function:{argument:d}}}}");
}

static void assembly_declares_labels(void **state)
{
    (void)state;
    assert_declares(FAMILY_ASSEMBLY, ".globl a\na: nop\nb:\n.Lc:\nENTRY(d)\n",
                    "function:a label:b ENTRY!");
}

static void a_position_finds_its_scope(void **state)
{
    (void)state;
    const char *text = "#define M(p) p + in_macro\nstruct s { int m; };\nint f() { in_body; }";
    Arena arena = {0};
    Unit *unit = unit_read(str_of(text), FAMILY_C, &arena);
    Spot spot = unit_spot(unit, strstr(text, "_body"));
    assert_text(token_text(spot.token), "in_body");
    assert_text(spot.scope->parent->name, "f");
    assert_text(unit_spot(unit, strstr(text, "in_macro")).scope->parent->name, "M");
    assert_text(unit_spot(unit, strstr(text, "m;")).scope->name, "m");
    unit_free(unit);
    arena_free(&arena);
}

static void assert_skeleton(Family family, const char *text, const char *expected)
{
    Facts facts = {0};
    facts_read(&facts, str_of(text), family);
    assert_string_equal(buffer_str(&facts.skeleton).ptr, expected);
    facts_free(&facts);
}

static void the_skeleton_keeps_names_on_their_lines(void **state)
{
    (void)state;
    assert_skeleton(FAMILY_C, "/* a\n */ int __init\nf(int n)\n{\n g();\n}\n#if A\nT v = {1};\n",
                    "int\n\nf(){}\n\n\n\n\nT v;\n");
    assert_skeleton(FAMILY_C, "void f() {\nstruct s { int a; } x;\n}",
                    "void f(){struct\ns{int a;};}\n");
    assert_skeleton(FAMILY_C, "#define A 1\n", "");
}

static void a_header_is_cxx_only_if_its_text_says_so(void **state)
{
    (void)state;
    Facts facts = {0};
    facts_read(&facts, STR("struct class *new; int private;"), FAMILY_C_OR_CXX);
    assert_false(facts.is_cxx);
    facts_read(&facts, STR("class A { };"), FAMILY_C_OR_CXX);
    assert_true(facts.is_cxx);
    facts_free(&facts);
}

static void facts_list_macros_and_includes(void **state)
{
    (void)state;
    Facts facts = {0};
    facts_read(&facts, STR("#include <a.h>\nvoid f() {\n#include \"b.inc\"\n#define M 1\n}"),
               FAMILY_C);
    assert_int_equal(facts.includes.len, 2);
    assert_int_equal(facts.includes.items[0].flags, INCLUDE_ANGLED);
    assert_text(facts.includes.items[1].path, "b.inc");
    assert_int_equal(facts.includes.items[1].flags, INCLUDE_NESTED);
    assert_int_equal(facts.tags.len, 1);
    assert_text(facts.tags.items[0].name, "M");
    assert_int_equal(facts.tags.items[0].line, 4);
    facts_free(&facts);
}

static void nesting_past_the_limit_is_reported(void **state)
{
    (void)state;
    Facts facts = {0};
    Buffer text = {0};
    for (int depth = 1; depth <= 2 * UNIT_MOST_NESTING; depth++) {
        buffer_add(&text, STR("struct s { "));
        facts_read(&facts, buffer_str(&text), FAMILY_C);
        assert_int_equal(facts.limit_passed != NULL, depth > UNIT_MOST_NESTING);
    }
    vec_free(&text);
    facts_free(&facts);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_parser_knows_what_it_has_not_read),
        cmocka_unit_test(a_macro_line_is_found_from_any_place),
        cmocka_unit_test(a_macro_that_renames_leaves_a_clue),
        cmocka_unit_test(c_declarators_give_their_names),
        cmocka_unit_test(macros_among_declarations_hide_nothing),
        cmocka_unit_test(the_file_tells_a_reserved_name_from_an_attribute),
        cmocka_unit_test(a_constraint_ends_before_what_it_constrains),
        cmocka_unit_test(requirements_declare_only_their_parameters),
        cmocka_unit_test(cxx_members_and_scopes_nest),
        cmocka_unit_test(locals_belong_to_their_blocks),
        cmocka_unit_test(assembly_declares_labels),
        cmocka_unit_test(a_position_finds_its_scope),
        cmocka_unit_test(the_skeleton_keeps_names_on_their_lines),
        cmocka_unit_test(a_header_is_cxx_only_if_its_text_says_so),
        cmocka_unit_test(facts_list_macros_and_includes),
        cmocka_unit_test(nesting_past_the_limit_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
