"""Stack traces on standard input."""

from support import WendTest, place_of


class Traces(WendTest):
    def assert_trace(self, lines, sure, possible=(), arguments=()):
        rows = self.rows(*arguments, "-", stdin="\n".join(lines))
        wanted = [(self.places(marker)[0], "sure") for marker in sure]
        wanted += [(self.places(marker)[0], "possible") for marker in possible]
        self.assertEqual([(place_of(row), row["match"]) for row in rows], wanted)
        return rows

    def write_emitter(self):
        self.write(
            "gen/emit.cpp",
            """
            namespace gen {
            struct Cast; struct Call;
            struct Pass { void run(Cast *); void run(Call *); void run(Call *, int);
                          void clone(); };
            void Pass::@cast:run(Cast *) { }
            void Pass::@call:run(Call *) { }
            void Pass::@two:run(Call *, int) { }
            void Pass::@clone:clone() { }
            }
            namespace { struct Emitter { void @visit:visit() { } }; }
            """,
        )
        self.write("other.cpp", "namespace { struct Emitter { void @other:visit() { } }; }")

    def test_frames_without_places_give_their_definitions(self):
        self.write_emitter()
        lines = [
            " #4 0x55d0 gen::Pass::run(gen::Call*, int) (/usr/bin/cc+0x1234)",
            " #5 0x55d1 (anonymous namespace)::Emitter::visit() emit.cpp:0:0",
            "7  libgen.so.1 0x7f gen::Pass::clone() + 928",
            "#8  0x7f in clone () from /lib/libc.so.6",
            "#9  0x7f in gen::Pass::run(gen::Call*, int) () from /lib/libgen.so",
            "/lib/libgen.so(_ZN3gen4Pass5cloneEv+0x33)[0x7f]",
        ]
        self.assert_trace(lines, ["@two", "@visit", "@clone", "@two", "@clone"])

    def test_a_frame_that_is_wrapped_before_its_place_is_that_place(self):
        self.write_emitter()
        lines = [
            "#0  0x7f in gen::Pass::clone ()",
            "#1  0x7f in gen::Pass::run (this=0x55, ",
            "    call=0x56, ",
            "    count=2) at gen/emit.cpp:7",
            "#2  gen::Pass::run (this=0x55)",
            "    at gen/emit.cpp:5",
        ]
        rows = self.rows("-", stdin="\n".join(lines))
        self.assertEqual([row["line"] for row in rows], [8, 7, 5])

    def test_the_words_of_the_parameters_rank_overloads(self):
        self.write_emitter()
        self.assert_trace(["#1 0x4f in gen::Pass::run(gen::Call*) (/a+0x1)"], ["@call"], ["@cast"])

    def test_an_anonymous_namespace_may_be_typed(self):
        self.write_emitter()
        self.assert_rows(self.rows("(anonymous namespace)::Emitter::visit"), "@visit", "@other")

    def test_the_function_tells_which_file_is_meant(self):
        self.write("a/io.c", "void get(void) { }")
        self.write("b/io.c", "@put:void put(void) { }")
        self.assert_trace(["#0  put () at io.c:1"], ["@put"])

    def test_a_module_tells_namesakes_apart(self):
        self.write("net/card/main.c", "static void @card:send(void) { }")
        self.write("net/carde/main.c", "static void @carde:send(void) { }")
        self.write("net/usb-card.c", "static void @usb:send(void) { }")
        lines = [f"[ 1.5]  send+0x1/0x2 [{tag}]" for tag in ("carde", "usb_card", "card 0a1b")]
        rows = self.assert_trace(lines, ["@carde", "@usb", "@card"])
        self.assertFalse([row for row in rows if "remark" in row])
        self.assert_rows(self.rows("send+0x1/0x2 [carde]"), "@carde")
        self.assertEqual(len(self.rows("send+0x1/0x2 [unknown]")), 3)

    def test_a_doubtful_frame_keeps_its_place_and_its_rivals_come_last(self):
        self.write("arch/mips/fault.c", "void @mips:fault(void) { }\nvoid @trap:trap(void) { }")
        self.write("arch/alpha/fault.c", "void @alpha:fault(void) { }")
        self.write("main.c", "void @start:start(void) { }")
        lines = [f"{name}+0x1/0x2" for name in ("fault", "start", "trap", "fault")]
        rows = self.assert_trace(lines, ["@mips", "@start", "@trap", "@mips"], ["@alpha"])
        self.assertEqual(rows[0]["remark"], "fault: likeliest of 2")
        prefer = ("--prefer", "arch/alpha/**")
        self.assert_trace(lines, ["@alpha", "@start", "@trap", "@alpha"], ["@mips"], prefer)

    def test_a_long_trace_keeps_its_order(self):
        self.write("a.c", "void @f:f(void) { }\n@line:int n;")
        self.assert_trace(["f+0x1/0x2", "a.c:2"] * 200, ["@f", "@line"] * 200)
