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


class Logs(WendTest):
    def assert_log(self, log, *sure, possible=()):
        rows = self.rows("-", stdin=log)
        wanted = [(self.places(marker)[0], "sure") for marker in sure]
        wanted += [(self.places(marker)[0], "possible") for marker in possible]
        self.assertEqual([(place_of(row), row["match"]) for row in rows], wanted)
        return rows

    def test_make_in_several_folders_at_once_and_on_another_machine(self):
        for path in ("util.c", "a/util.c", "a/only.c", "b/util.c"):
            self.write(path, "int n;")
        for top in (self.tree, "/ci/work"):
            log = f"""\
make[1]: Entering directory '{top}/a'
make[1]: Entering directory `{top}/b'
util.c:1:5: error: in b
only.c:1:5: error: in a
make[1]: Leaving directory `{top}/b'
util.c:1:5: error: in a
make[1]: Leaving directory '{top}/a'
util.c:1:5: error: at the top
"""
            paths = ("b/util.c", "a/only.c", "a/util.c", "util.c")
            rows = self.assert_log(log, *(path + ":1:5" for path in paths))
            self.assertEqual(rows[0]["remark"], "error: in b")

    def test_ninja_in_a_build_folder(self):
        self.write("out/keep", "")
        self.write("src/a.c", "int @n:n;")
        self.assert_log("ninja: Entering directory `out'\n../src/a.c:1:5: error: n", "@n")

    def test_columns_of_gcc_and_clang(self):
        self.write("a.c", '\tputs("日本é"); return @name:nosuch + first + second;'.encode())
        quoted = '    1 |         puts("日本é"); return nosuch + first + second;\n'
        caret = "      | " + " " * 30 + "^~~~~~\n"
        for column in (31, 27):
            self.assert_log(f"a.c:1:{column}: error: undeclared\n{quoted}{caret}", "@name")
            self.assert_log(f"a.c:1:{column}: error: 'nosuch' undeclared", "@name")
        self.assert_log("a.c:1:31: a match of grep", "a.c:1:31")

    def test_a_line_past_the_end_is_evidence_against_a_file(self):
        self.write("a/io.c", "int n;")
        self.write("b/io.c", "int n;\nint m;\nint k;")
        self.assert_log("#0  f () at io.c:3", "b/io.c:3:1")
        self.assert_log("#0  f () at /ci/a/io.c:30", possible=["a/io.c:1:1"])

    def test_installed_code(self):
        for path in ("utils.py", "src/pantry/shelf.py", "crates/kettle/src/lib.rs"):
            self.write(path, "n = 1")
        frame = '  File "/venv/lib/site-packages/{}", line 1, in f'
        self.assert_log(frame.format("pantry/shelf.py"), "src/pantry/shelf.py:1:1")
        self.assert_log(frame.format("requests/utils.py"))
        crate, lib = "  at /cargo/{}-1.4.0/src/lib.rs:1:1", "crates/kettle/src/lib.rs:1:1"
        self.assert_log(crate.format("kettle"), lib)
        self.assert_log(crate.format("serde"), possible=[lib])

    def test_a_windows_message_is_kept(self):
        self.write("src/a.c", "int @n:n;")
        rows = self.assert_log(r"C:\work\src\a.c(1,5): error C2065: 'n'", "@n")
        self.assertEqual(rows[0]["remark"], "error C2065: 'n'")

    def test_a_kotlin_file_need_not_lie_in_its_package(self):
        self.write("one/Util.kt", "package org.shop\nfun go() {}")
        self.write("org/shop/Util.kt", "package org.bank\nfun go() {}")
        self.assert_log("\tat app//org.shop.UtilKt$go$1.invoke(Util.kt:2)", "one/Util.kt:2:1")
