"""Source that goes round in circles or past a limit, under a cap on processor time and memory."""

from support import IS_SANITIZED, WendTest

SECONDS = 30
MEGABYTES = 1500
MANY = 20_000 if IS_SANITIZED else 200_000
# A sanitizer reserves terabytes of addresses.
CAP = f"ulimit -t {SECONDS}; " + ("" if IS_SANITIZED else f"ulimit -v {MEGABYTES * 1024}; ")


class Capped(WendTest):
    def command(self, *words, **options):
        return super().command("sh", "-c", CAP + 'exec "$@" --jobs=2', "sh", *words, **options)

    def assert_survives(self, *targets):
        """Every query about these ends without an error, and the rest of the tree is whole."""
        self.write("sound.c", "int @sound:sound;")
        self.assert_rows(self.rows("--def", "sound"), "@sound")
        for target in targets:
            for query in ("def", "refs", "writes", "callees", "bases", "derived", "overrides"):
                self.rows("--no-update", "--" + query, target)
        self.rows("--no-update", "--unused")


class Cycles(Capped):
    def test_includes(self):
        self.write("a.h", '#include "b.h"\n#include "a.h"\nint @def:x;')
        self.write("b.h", '#include "a.h"\nstruct s {\n#include "c.h"\n};')
        self.write("c.h", 'struct t {\n#include "b.h"\n#include "c.h"\n@lost:lost m; };')
        self.write("a.c", '#include "b.h"\nint f(void) {\n#include "a.c"\nreturn @use:x; }')
        self.assert_has(self.rows("--def", "@use"), "@def")
        self.assert_has(self.rows("--includers", "a.h"), "b.h:1:11")
        self.assert_survives("@use", "@lost")

    def test_typedefs(self):
        self.write(
            "a.cc",
            """
            struct S { int @def:m; };
            typedef B A; typedef A B; using C = C::C;
            auto x = y; auto y = x; decltype(z) z;
            namespace p = q; namespace q = p;
            namespace u { using namespace v; } namespace v { using namespace u; using v::n; }
            int f(A a, C c) { return a.@use:m + c.@use:m + x.@use:m + z.@use:m + p::@n:n + v::n; }
            """,
        )
        self.assert_rows(self.rows("--refs", "@def"), "@def", "@use")
        self.assert_survives("@use", "@n", "A")

    def test_inheritance(self):
        self.write(
            "a.cc",
            """
            struct @a:A : B { virtual void @one:f(); A operator->(); };
            struct @b:B : A, A { void @other:f(); };
            template <class T> struct R : R<R<T>>, R<T *> {};
            void g(A a, R<int> r) { a.@use:lost(); a->lost(); r.@deep:lost(); }
            """,
        )
        self.assert_rows(self.rows("--bases", "@a"), "@b")
        self.assert_rows(self.rows("--derived", "@a"), "@b")
        self.assert_has(self.rows("--overrides", "@one"), "@other")
        self.assert_survives("@use", "@deep", "A::lost", "R")

    def test_macros(self):
        self.write(
            "a.c",
            """
            #define @def:A(x) B(x) B(x)
            #define B(x) A(x) A(x##x)
            #define P Q->m
            #define Q P->m
            A(made);
            int f(int v) { @use:A(@v:v); return P->@m:m; }
            """,
        )
        self.assert_rows(self.rows("--def", "@use"), "@def")
        self.assert_survives("made", "@v", "@m", "f")

    def test_functions_and_macros_that_pass_a_function_on(self):
        self.write(
            "a.c",
            """
            struct s { void (*@pointer:run)(void); } s;
            #define A(f) int a = B(f), b = B(f); s.run = f
            #define B(f) A(f)
            void pong(void (*f)(void));
            void ping(void (*f)(void)) { pong(f); ping(f); }
            void pong(void (*f)(void)) { ping(f); s.run = f; }
            void @stored:one(void) { ping(one); }
            void @stored:two(void) { A(two); }
            """,
        )
        self.assert_rows(self.rows("--overrides", "@pointer"), "@stored")


class Limits(Capped):
    def test_long_and_branching_ways_to_a_pointer(self):
        macros = (f"#define M{n + 1}(f) {{ M{n}(f), M{n}(f) }}\n" for n in range(60))
        functions = (f"void f{n + 1}(fn f) {{ f{n}(f); f{n}(f); }}\n" for n in range(MANY // 10))
        self.write(
            "a.c",
            "typedef void (*fn)(void); struct s { fn @pointer:run; } s;\n"
            "#define M0(f) { .run = f }\n"
            "#define WIDE(f) f0(f); int wide[] = M60(f)\n"
            "void f0(fn f) { s.run = f; }\n"
            + "".join([*macros, *functions])
            + "void @near:near(void) { f9(near); WIDE(near); } void far(void) { f40(far); }",
        )
        self.assert_rows(self.rows("--overrides", "@pointer"), "@near")
        for format in ("text", "grep", "json"):
            result = self.wend("--format", format, "--overrides", "@pointer")
            self.assertIn("near", result.stdout)
            self.assertRegex(result.stderr, r"\Awend: .*through only 32 holders.*\n\Z")

    def test_an_exponential_macro(self):
        levels = (f"#define MORE_{n + 1}(x) MORE_{n}(x##a) MORE_{n}(x##b)\n" for n in range(60))
        self.write(
            "a.c",
            "#define MORE_0(x) int x;\n"
            + "".join(levels)
            + "MORE_60(big)\nMORE_1(@small:small_)\n"
            + "int f(int v) { MORE_60(@v:v); return MORE_60(v).@m:m; }",
        )
        self.assert_rows(self.rows("--def", "small_b"), "@small")
        said = self.wend("--def", "big_one", status=1).stderr
        self.assertRegex(said, r"a\.c:62: a macro expands too far")
        self.assert_survives("big" + "a" * 60, "@v", "@m")

    def test_exponential_inheritance(self):
        levels = (f"struct S{n + 1} : S{n}, S{n} {{ void f(); }};\n" for n in range(60))
        self.write(
            "a.cc",
            "struct S0 { virtual void @f:f(); };\n" + "".join(levels) + "int g(S60 s) { s.@m:m; }",
        )
        self.assertEqual(len(self.rows("--overrides", "@f")), 60)
        self.assert_survives("@m", "S60::f")

    def test_nested_braces(self):
        self.write("a.c", "int @def:x;\nvoid f(void) " + "{" * MANY + "@use:x;" + "}" * MANY)
        self.write("b.cc", "struct s {\n" * MANY + "int @deep:m;" + "};" * MANY + "int @after:y;")
        self.assert_rows(self.rows("--refs", "@def"), "@def", "@use")
        self.assert_rows(self.rows("--def", "y"), "@after")
        self.assertRegex(self.wend("--status").stdout, r"b\.cc.*nested more than 200")
        self.assert_survives("@deep")

    def test_long_expressions(self):
        self.write("s.h", "struct s { struct s *n; int @def:m; };")
        for name, value in dict(
            chain="p" + "->n" * MANY,
            parens="(" * MANY + "p" + ")" * MANY,
            stars="(" + "*&" * MANY + "p)",
            calls="f(" * MANY + "p" + ")" * MANY,
        ).items():
            self.write(f"{name}.c", f'#include "s.h"\nint g(struct s *p) {{ {value}->@use:m; }}')
        self.assertEqual(self.wend("--refs", "@def").stdout.count("\n"), 5)

    def test_a_long_chain_of_includes(self):
        for number in range(1000):
            self.write(f"h{number}.h", f'#include "h{number + 1}.h"')
        self.write("h1000.h", "static int @def:x;")
        self.write("other.h", "static int x;")
        self.write("a.c", '#include "h0.h"\nint f(void) { return @use:x; }')
        self.assert_order(self.rows("--def", "@use"), "@def")

    def test_unused_among_many_macros(self):
        macros = "".join(f"#define REGISTER_{n} {n}\n" for n in range(MANY // 5))
        self.write("a.h", macros + "#define BOTH (REGISTER_1 | REGISTER_2)\n#define a$b 1")
        self.write("b.h", macros)
        self.write("a.c", '#include "a.h"\nint x = REGISTER_7 + BOTH + a$b;')
        names = {row["name"] for row in self.rows("--unused", "a.h")}
        self.assertEqual(names, {f"REGISTER_{n}" for n in range(MANY // 5) if n not in (1, 2, 7)})

    def test_many_names_on_one_line(self):
        self.write("a.c", "int @def:x; int f(void) { return " + "x + " * MANY + "1; }")
        for target in ("x", "@def"):
            self.assertEqual(self.wend("--format=text", "--refs", target).stdout.count("\n"), 2)
