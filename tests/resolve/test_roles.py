"""What an occurrence does, and what counts as a use."""

from support import place_of
from support.entities import EntityTest


class Roles(EntityTest):
    def test_writing_a_part_possibly_writes_the_whole(self):
        self.write("a.c", """
            #define STORE(x, v) ((x) = (v))
            struct in { int v; };
            struct s { int @list:list[2], *@far:far; struct in @in:in, *@next:next; };
            int f(struct s *p) {
                p->@part:list[1] = 2; p->@part:list[0]++;
                p->@inner:in.v = 3; STORE(p->@inner:in.v, 4);
                p->far[0] = 1; p->next->v = 1;
                return p->list[0] + p->in.v;
            }
            """)
        self.assert_rows(self.rows("--writes", "@list"), "@part")
        self.assert_rows(self.rows("--writes", "@in"), "@inner")
        self.assertEqual({row["match"] for row in self.rows("--writes", "@in")}, {"possible"})
        self.assertEqual(self.rows("--writes", "@far") + self.rows("--writes", "@next"), [])

    def test_a_macro_may_call_its_argument(self):
        self.write("a.c", """
            #define TRY(f, ...) f(__VA_ARGS__)
            #define EITHER(p, f, ...) ((p) == f ? TRY(f, __VA_ARGS__) : 0)
            #define KEEP(f) (kept = f)
            int @def:fast(int n) { return n; }
            int @run:run(void *p) { KEEP(fast); return EITHER(p, @call:fast, 1); }
            """)
        self.assert_rows(self.rows("--callers", "@def"), "@call")
        self.assertIn(self.markers["@call"][0], map(place_of, self.rows("--callees", "@run")))

    def test_an_instantiation_is_no_call(self):
        self.write("a.cpp", """
            template <class T> void @def:mark(T) {}
            template void mark<int>(int);
            extern template void mark(long);
            void f() { @call:mark(1); }
            """)
        self.assert_rows(self.rows("--callers", "@def"), "@call")

    def test_a_line_stands_for_its_template_and_not_the_parameter(self):
        self.write("a.cpp", "template <class T> void mark() { @call:visit(); }")
        self.assert_rows(self.rows("--callees", "a.cpp:1"), "@call")


class Unused(EntityTest):
    def test_a_default_is_used_by_the_builds_that_take_it(self):
        self.write("fast.h", "#define permitted permitted\nstatic int permitted(void) {}")
        self.write("a.c", """
            #include "fast.h"
            #ifndef permitted
            static int @default:permitted(void) { return 1; }
            #endif
            int @dead:run(void) { return @call:permitted(); }
            """)
        self.assert_rows(self.rows("--callers", "@default"), "@call")
        self.assert_rows(self.rows("--unused", "a.c"), "@dead")

    def test_templates_use_what_they_do_not_spell(self):
        self.write("a.cpp", """
            struct Wide { using @wide:header = long; using @dead:spare = long; };
            struct Other { int @dead:header; };
            template <class T> struct Traits {};
            template <> struct Traits<Wide> {};
            template <class T> void read() { typename T::@use:header h; Traits<T> t; }
            int main() { read<Other>(); }
            """)
        self.assert_rows(self.rows("--def", "@use"), "@wide")
        self.assertEqual(self.matches("@use"), ["possible"])
        self.assert_rows(self.rows("--refs", "@wide"), "@wide", "@use")
        unused = [row["name"] for row in self.rows("--unused", "a.cpp")]
        self.assertEqual(unused, ["spare", "header"])

    def test_a_tool_may_read_any_name_of_its_input(self):
        self.write("Makefile", "objects = a.o")
        self.assertEqual([row["match"] for row in self.rows("--unused", "Makefile")], ["possible"])

    def test_a_word_may_be_pasted_between_two_pieces(self):
        self.write("a.c", """
            #define ATTRIBUTE(name) { disk_##name##_show }
            static int disk_size_show(void) { return 0; }
            static int disk_age_hide(void) { return 0; }
            int main(void) { return ATTRIBUTE(size); }
            """)
        self.assertEqual([(row["name"], row["match"]) for row in self.rows("--unused", "a.c")],
                         [("disk_age_hide", "sure")])

    def test_a_header_may_read_the_macro_of_a_file(self):
        self.write("log.h", "#define PREFIX 0\n#define LOG() say(PREFIX)")
        self.write("a.c", '#include "log.h"\n#undef PREFIX\n#define PREFIX 1\n#define SPARE 2')
        self.assertEqual([(row["name"], row["match"]) for row in self.rows("--unused", "a.c")],
                         [("SPARE", "sure"), ("PREFIX", "possible")])
