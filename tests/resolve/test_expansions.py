"""--expand, and what follows from expansions: namespaces, enums, loops and pasted names."""

from support.entities import EntityTest


class Expand(EntityTest):
    def expansion(self, *arguments):
        (row,) = self.rows("--expand", *arguments)
        return row["expansion"], row["match"]

    def test_statements_are_laid_out(self):
        self.write("a.c", """
            #define PICK(x) do { switch (x) { case 1: f(x); break; default: { } } \\
                if (x) { int a[] = { 1, 2 }; } else for (;;) g(({ int t = x; t; })); } while (0)
            void f(int n) { @use:PICK(n); }
            """)
        self.assertEqual(self.wend("--expand", "@use").stdout.splitlines(), [
            "do {",
            "    switch (n) {",
            "      case 1:",
            "        f(n);",
            "        break;",
            "      default:",
            "        { }",
            "    }",
            "    if (n) {",
            "        int a[] = { 1, 2 };",
            "    } else for (;;) g(({",
            "        int t = n;",
            "        t;",
            "    }));",
            "} while (0)",
        ])

    def test_the_configuration_chooses_the_macro(self):
        self.write("a.c", """
            #ifdef SMP
            #define fence() hard()
            #else
            #define fence() soft()
            #endif
            void f(void) { @use:fence(); }
            """)
        self.assertEqual(self.expansion("@use", "-D", "SMP"), ("hard()", "sure"))
        self.assertEqual(self.expansion("@use", "-U", "SMP"), ("soft()", "sure"))
        self.assertEqual(self.expansion("@use"), ("soft()", "possible"))
        self.assertIn("likeliest", self.wend("--expand", "@use").stderr)

    def test_a_macro_that_the_build_leaves_out_is_no_doubt(self):
        self.write("a.c", """
            #ifdef TRACE
            #define if(c) if (traced(c))
            #endif
            #define CHECK(c) if (c) stop()
            void f(int n) { @use:CHECK(n); }
            """)
        self.assertEqual(self.expansion("@use", "-U", "TRACE"), ("if (n) stop()", "sure"))
        self.assertIn("another if", self.wend("--expand", "@use").stderr)

    def test_a_use_takes_what_it_needs_of_the_text_after_it(self):
        self.write("a.c", """
            #define F(a, b) a + b + __LINE__
            #define G F
            #define KEEP(x) x
            #define NOTHING
            int x = @alias:G(1,
            #if 0
                2
            #else
                3
            #endif
                ) * 4 @empty:NOTHING;
            @folded:KEEP(int y[] = { G(5, 6) });
            """)
        self.assertEqual(self.expansion("@alias"), ("1 + 3 + 5", "sure"))
        self.assertEqual(self.expansion("@empty"), ("", "sure"))
        self.assertEqual(self.expansion("@folded"), ("int y[] = { 5 + 6 + 12 }", "sure"))

    def test_a_definition_is_applied_to_its_own_parameters(self):
        self.write("a.h", """
            #define x 1
            #define @outer:OUTER(x) @inner:INNER(x) + 1
            #define INNER(y) (y * 2)
            """)
        self.assertEqual(self.expansion("@outer"), ("(x * 2) + 1", "sure"))
        self.assertEqual(self.expansion("OUTER"), ("(x * 2) + 1", "sure"))
        self.assertEqual(self.expansion("@inner"), ("(x * 2)", "sure"))

    def test_windows_line_ends_change_nothing(self):
        self.write("a.c", b'#define S(a) \\\r\n #a "x\\\r\ny"\r\nchar *s = @use:S(p\r\n q);\r\n')
        self.assertEqual(self.expansion("@use"), ('"p q" "xy"', "sure"))

    def test_what_is_no_use_has_no_row(self):
        self.write("a.c", "#define F(a) a\nint @plain:x, @bare:F;")
        self.assertEqual(self.rows("--expand", "@plain", status=1), [])
        self.assertEqual(self.rows("--expand", "@bare", status=1), [])
        self.assertIn("--expand", self.wend("--def", "x", "--steps", "1", status=2).stderr)

    def test_an_endless_expansion_is_refused(self):
        lines = [f"#define M{i + 1} M{i} M{i}" for i in range(40)]
        self.write("a.c", "\n".join([*lines, "int x = @use:M40;"]))
        self.assertIn("expands too far", self.wend("--expand", "@use", status=1).stderr)


class Braces(EntityTest):
    def test_a_wrapper_opens_two_namespaces(self):
        self.write("open.h", """
            #define OPEN(name) namespace name {
            #define SHUT }
            #define START OPEN(outer) OPEN(inner)
            #define STOP SHUT SHUT
            """)
        self.write("a.hpp", """
            #include "open.h"
            START
            int @inside:f(int);
            STOP
            int between;
            OPEN(other);
            int @other:f(int);
            SHUT
            int @outside:f(int);
            """)
        self.write("a.cc", """
            #include "a.hpp"
            int g() { return outer::inner::@inside:f(1) + other::@other:f(2) + @outside:f(3); }
            """)
        self.assert_entities()

    def test_a_struct_runs_from_one_macro_to_another(self):
        self.write("a.c", """
            #define RECORD(name) struct name {
            #define FIELD(type, name) type name;
            #define END };
            RECORD(point)
                FIELD(int, @x:x)
            END
            struct other { int x; };
            int f(struct point *p) { return p->@x:x; }
            """)
        self.assert_entities()

    def test_such_an_enum_is_counted(self):
        self.write("a.c", """
            #define START(name) enum name {
            #define ITEM(name) name,
            #define END(last) last };
            START(colour)
                ITEM(RED)
                ITEM(GREEN)
            END(COLOURS)
            """)
        rows = self.rows("--outline", "a.c")[3:]
        self.assertEqual([(row["name"], row.get("value")) for row in rows],
                         [("colour", None), ("RED", "0"), ("GREEN", "1"), ("COLOURS", "2")])


class Loops(EntityTest):
    def test_the_variable_lasts_as_long_as_the_statement(self):
        self.write("a.c", """
            #define REPEAT(i, n) for (int i = 0; i < n; i++)
            int f(int @outer:i) {
                REPEAT(@loop:i, 3) {
                    use(@loop:i);
                }
                return @outer:i;
            }
            """)
        self.assert_entities()

    def test_the_body_alone_may_name_the_variable(self):
        self.write("a.c", """
            struct item { int @size:size; };
            struct other { int size; };
            #define OF(list) for (struct item *it = list; it; it = 0)
            void f(void *list) {
                OF(list)
                    use(it->@size:size);
            }
            """)
        self.assert_entities()

    def test_a_statement_on_the_same_line_declares_nothing(self):
        self.write("a.c", """
            #define times(n) for (int left = n; left--;)
            #define walk(p, list) for (p = list; p; p++)
            int f(int n, int *@p:p) {
                int @sum:sum = 0;
                times(n) @sum:sum = 1;
                walk(@p:p, 0) *@p:p = 2;
                return @sum:sum + *@p:p;
            }
            """)
        self.assertEqual(sorted(row["role"] for row in self.rows("--refs", "@sum")),
                         ["definition", "use", "write"])
        self.assertEqual(len(self.rows("--refs", "@p")), 4)

    def test_the_expansion_gives_the_type(self):
        self.write("a.cc", """
            #define WITH(variable, value) if (variable = value)
            #define IF_SET(bits, n) if ((bits) == n)
            struct Lock { int @held:held; };
            struct Other { int held; };
            int f(Lock *lock, int flags, int @mask:mask) {
                WITH(auto mine, lock) { return mine->@held:held; }
                IF_SET(flags & @mask:mask, 1) { return @mask:mask; }
            }
            """)
        self.assert_entities()


class Pasting(EntityTest):
    def test_a_use_in_another_file_and_through_a_wrapper(self):
        self.write("a.h", """
            int @def:disk_size_get(void);
            #define GET_(what) disk_##what##_get()
            #define GET(what) GET_(what)
            #define OTHER(what) what##_get
            """)
        self.write("a.c", '#include "a.h"\nint f(void) { return GET(@use:size) + OTHER(size); }')
        self.assert_rows(self.rows("--refs", "@def"), "@def", "@use", match="sure")
        self.assert_rows(self.rows("--callers", "disk_size_get"), "@use", in_="f")

    def test_a_static_namesake_is_not_meant(self):
        for name in "ab":
            self.write(f"{name}.c", f"""
                #define SHOW(name) name##_show()
                static int @{name}:size_show(void) {{ return 0; }}
                int f{name}(void) {{ return SHOW(@{name}:size); }}
                """)
        self.assert_rows(self.rows("--refs", "@a"), "@a")

    def test_a_made_function_calls_pasted_names(self):
        self.write("a.h", """
            #define BOTH(x) void x##_reset(void) { x##_stop(); x##_start(); @log:log(); }
            """)
        self.write("a.c", '#include "a.h"\nBOTH(@disk:disk)')
        rows = self.rows("--callees", "disk_reset")
        self.assertEqual({row["name"] for row in rows}, {"disk_stop", "disk_start", "log"})
        self.assert_has(rows, "@log", name="log", in_="disk_reset")
