"""Values of constants, which are right or absent, and --value."""

import random

from support.entities import EntityTest

TYPES = ["signed char", "unsigned char", "short", "unsigned short", "int", "unsigned", "long",
         "unsigned long", "long long", "_Bool"]


class ValueTest(EntityTest):
    def values(self, path, *options):
        return {row["name"]: row.get("value") for row in self.rows("--outline", path, *options)}

    def assert_values(self, path, *options, **expected):
        found = self.values(path, *options)
        wanted = {name: None if value is None else str(value) for name, value in expected.items()}
        self.assertEqual({name: found[name] for name in expected}, wanted)


class AgainstTheCompiler(ValueTest):
    def compare(self, lines, names):
        self.write("a.h", "\n".join(lines))
        prints = "".join(f'printf(({n}) < 0 ? "%lld " : "%llu ", (long long)({n}));' for n in names)
        source = f'#include <stdio.h>\n#include <stddef.h>\n#include "a.h"\nint main() {{{prints}}}'
        self.command("gcc", "-w", "-fwrapv", "-I.", "-xc", "-", "-o", "../values", stdin=source)
        expected = dict(zip(names, self.command("../values").stdout.split()))
        self.assertEqual(len(expected), len(names))
        self.assert_values("a.h", **expected)

    def expression(self, rng, names, depth):
        choice = rng.randrange(9) if depth else 0
        if choice == 0:
            number = rng.choice([0, 1, 7, 255, 2**31 - 1, 2**31, 2**32 - 1, 2**32, 2**63 - 1])
            literal = rng.choice([str, hex])(number) + rng.choice(["", "", "u", "L", "ull"])
            return rng.choice([literal, literal, "'a'", *names[-2:]])
        one, other = (self.expression(rng, names, depth - 1) for _ in range(2))
        sign = rng.choice("+ - * & | ^ < >= == != && ||".split())
        return [
            f"({rng.choice(TYPES)}) {one}",
            f"{rng.choice('-~!')} {one}",
            f"(({one}) {rng.choice(['<<', '>>'])} {rng.randrange(32)})",
            f"({one} {rng.choice('/%')} {rng.choice(['3', '-7', '5u'])})",
            f"({one} ? {other} : -1)",
            f"TWICE({one})",
            f"{one} {sign} {other}",
            f"({one} {sign} {other})",
        ][choice - 1]

    def test_random_expressions(self):
        rng = random.Random(13)
        lines, names = ["#define TWICE(x) (x + x)"], []
        for number in range(400):
            earlier = names if number % 4 else []
            lines.append(f"#define V{number} ({self.expression(rng, earlier[-(number % 4):], 3)})")
            names.append(f"V{number}")
        self.compare(lines, names)

    def test_random_records(self):
        rng = random.Random(13)
        lines, names, types = [], [], [*TYPES[:-1], "void *", "double"]
        for number in range(120):
            fields = [
                rng.choice([
                    f"{rng.choice(types)} f{i}",
                    f"{rng.choice(types)} f{i}[{rng.randrange(1, 4)}]",
                    f"{rng.choice(TYPES[:-1])} f{i} : {rng.randrange(1, 9)}",
                    f"int (*f{i})(void)",
                    f"short f{i} __attribute__((aligned(8)))",
                ])
                for i in range(rng.randrange(5))
            ]
            lines.append(f"typedef {rng.choice(['struct', 'struct', 'union'])} {{")
            lines.append(f"{'; '.join([*fields, 'char last'])};")
            lines.append(f"}} {rng.choice(['', '', '__attribute__((packed))'])} t{number};")
            lines.append(f"#define S{number} sizeof(t{number})")
            lines.append(f"#define O{number} offsetof(t{number}, last)")
            names += [f"S{number}", f"O{number}"]
            types += [f"t{number}"] * (number < 10)
        self.compare(lines, names)

    def test_the_types_of_enumerators(self):
        self.compare([
            "enum { SMALL = 1u, BELOW = SMALL - 2, HIGH = 0x80000000, NEXT };",
            "enum { TOP = 0xffffffff };",
            "enum wide { WIDE = 1ull << 40 };",
            "#define AFTER (TOP + 1)",
            "#define SIZE sizeof(enum wide)",
        ], ["SMALL", "BELOW", "HIGH", "NEXT", "AFTER", "WIDE", "SIZE"])


class RightOrAbsent(ValueTest):
    def test_an_undecided_arm_stops_the_count_until_a_value_is_given(self):
        self.write("a.c", """
            enum { A,
            #ifdef X
                B,
            #endif
                C, D = 7, E,
            #include "more.def"
                F };
            """)
        self.assert_values("a.c", A=0, B=1, C=None, D=7, E=8, F=None)
        self.assert_values("a.c", "-D", "X", C=2)
        self.assert_values("a.c", "-U", "X", B=1, C=1)

    def test_an_undecided_macro_gives_none(self):
        self.write("a.h", """
            #ifdef BIG
            #define N 8
            #define BIG_TWICE (N * 2)
            #else
            #define N 4
            #endif
            #define TWICE (N * 2)
            #define M 1
            #define LATE (M + 1)
            #undef M
            #define M 2
            #define OPEN (1
            #define SELF SELF
            #define ZERO (1 / 0)
            #define POINTER ((void *)0)
            """)
        self.assert_values("a.h", BIG_TWICE=16, TWICE=None, LATE=None, OPEN=None, SELF=None,
                           ZERO=None, POINTER=None)
        self.assert_values("a.h", "-U", "BIG", TWICE=8)

    def test_a_default_stands_unless_the_tree_overrides_it(self):
        default = "#ifndef {0}\n#define {0} 16\n#endif\n#define {0}_TWICE ({0} * 2)\n"
        self.write("a.h", default.format("SIZE") + default.format("DEPTH"))
        self.write("b.h", "#define DEPTH 3")
        self.assert_values("a.h", SIZE_TWICE=32, DEPTH_TWICE=None)

    def test_the_word_size_is_the_architectures(self):
        self.write("a.h", "#define ALL (~0UL)\n#define MOST LONG_MAX")
        self.assert_values("a.h", "--arch", "arm", ALL=2**32 - 1, MOST=2**31 - 1)
        self.assert_values("a.h", "--arch", "arm64", ALL=2**64 - 1, MOST=2**63 - 1)

    def test_an_annotation_does_not_matter(self):
        self.write("a.h", """
            #ifdef CHECKER
            #define __force __attribute__((force))
            #define __tight __attribute__((packed))
            #else
            #define __force
            #define __tight
            #endif
            typedef unsigned char mode;
            struct s { char a; int b; } __tight;
            #define READ ((__force mode)0x101)
            #define SIZE sizeof(struct s)
            """)
        self.assert_values("a.h", READ=1, SIZE=None)

    def test_constants_of_cxx(self):
        self.write("a.cc", """
            namespace io {
            enum class Flag : unsigned char { None, Last = 255 };
            constexpr auto page{1 << 12};
            struct Limits { static const short most = page * 8; const int each = 1; };
            }
            constexpr unsigned both = static_cast<int>(io::Flag::Last) + io::Limits::most;
            int changing = 1;
            const volatile int device = 1;
            const double half = 1;
            template <int N> struct Box { static const int size = N + 1; };
            """)
        self.assert_values("a.cc", Last=255, page=4096, most=-32768, each=None, both=2**32 - 32513,
                           changing=None, device=None, half=None, size=None)


class Search(ValueTest):
    def test_a_typedef_names_its_enum(self):
        self.write("a.h", """
            #define ITEM(name) name,
            enum state { IDLE, ITEM(@busy:BUSY) };
            enum other { NONE, ONE };
            """)
        self.write("b.h", '#include "a.h"\ntypedef enum state state_t;')
        self.assert_rows(self.rows("--value", "1", "state_t"), "@busy", value="1")

    def test_bits_without_a_name_are_reported(self):
        self.write("a.h", "#define @a:M_A 1\n#define @b:M_B 0x40")
        self.assert_rows(self.rows("--value", "0x45", "M_*"), "@a", "@b")
        self.assertIn("bits 0x4\n", self.wend("--value", "0x45", "M_*").stderr)

    def test_a_bad_number_is_refused(self):
        for number in ("x", "1.5", "08", "18446744073709551616", "-9223372036854775809", ""):
            self.assertIn("--value takes a number", self.wend("--value", number, status=2).stderr)
