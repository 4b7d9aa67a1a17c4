"""The three printed formats, and what may not get into them."""

import json
import subprocess

from support import WEND, WendTest

from cli.terminal import Terminal


class Formats(WendTest):
    def lines(self, *arguments, **options):
        return self.wend(*arguments, **options).stdout.splitlines()

    def test_text_groups_rows_and_says_what_they_declare(self):
        self.write(
            "gear.cc",
            """
            namespace box { struct Gear { int teeth; }; }
            int ratio(int teeth) {
              return teeth * teeth;
            }
            """
            + "\n" * 995
            + "            void spin() { int teeth; }",
        )
        self.assertEqual(
            self.lines("--format=text", "-r", "teeth"),
            [
                "gear.cc",
                "    1 namespace box { struct Gear { int teeth; }; }  member in box::Gear",
                "    2 int ratio(int teeth) {  in ratio()  argument",
                "    3   return teeth * teeth;  in ratio()",
                " 1000 void spin() { int teeth; }  in spin()  local",
            ],
        )

    def test_text_shows_what_a_tool_said_of_a_place(self):
        self.write("a.c", b"  int n;\n")
        said = "a.c:1:7: error: bad: n\na.c:1: note\na.c:1:  int n;\n"
        self.assertEqual(
            [self.lines("--format=text", "-", stdin=line) for line in said.splitlines()],
            [["a.c:1   int n;" + rest] for rest in ("  variable  error: bad: n", "  note", "")],
        )

    def test_max_columns_cuts_the_text_around_the_name(self):
        self.write("a.c", "int first; /* é€é€é€é€ */ int middle; /* é€é€é€é€ */ int last;\nint s;")

        def cut(name, columns):
            (row,) = self.rows("--max-columns", str(columns), "--refs", name)
            return row["text"], row.get("text_col")

        self.assertEqual(cut("first", 12), ("nt first; /*", 2))
        self.assertEqual(cut("middle", 16), (" int middle; /* ", 38))
        self.assertEqual(cut("last", 12), ("*/ int last;", 75))
        self.assertEqual(cut("middle", 3), ("mid", 43))
        self.assertEqual(cut("s", 6), ("int s;", None))
        line = (self.tree / "a.c").read_bytes()
        for columns in range(20, 40):
            text, column = cut("middle", columns)
            self.assertTrue(line[column - 1 :].startswith(text.encode()), columns)
            self.assertIn(len(text.encode()), range(columns - 4, columns + 1))
        self.assertEqual(self.lines("--max-columns=10", "middle"), ["a.c:1:43:t middle; "])
        self.assertIn(
            ":t \033[1;31mmiddle\033[m; ",
            self.lines("--max-columns=10", "--color=always", "middle")[0],
        )

    def test_text_does_not_group_definitions(self):
        self.write("a.h", "int f(void);")
        self.write("z.c", "int f(void) {}")
        self.assertEqual(
            self.lines("--format=text", "f"),
            ["z.c:1 int f(void) {}  function", "a.h:1 int f(void);  function declaration"],
        )

    def test_a_line_is_printed_once_and_a_possible_one_is_marked(self):
        self.write(
            "a.cc",
            """
            struct A { void go(); };
            struct B { void go(); };
            template <class T> void one(T t) { t.go(); }
            template <class T> void both(T t, A a) { t.go(); a.go(); }
            """,
        )
        lines = self.lines("-r", "A::go")
        self.assertEqual([line.split(":")[1] for line in lines], ["1", "4", "3"])
        self.assertRegex(self.lines("--format=text", "-r", "A::go")[-1], r"in one\(\)  possible$")

    def test_json_replaces_bytes_that_are_not_utf8(self):
        comment = b'\xe9 \xc3\xa9 \xed\xa0\x80 \xc0\xaf \xf4\x90\x80\x80 "\\\t\x00\xf0\x9f\x8c\xb1'
        self.write("a.c", b"int n; // " + comment + b"\r\n")
        (row,) = self.rows("n")
        self.assertEqual(row["text"].replace("\ufffd", "?"), 'int n; // ? é ??? ?? ???? "\\\t\0🌱')

    def test_control_characters_never_get_out(self):
        self.write("a\x1b[2J\n.c", b"int n; /* \x1b]0;x\x07 \xc2\x9b \x9b \r \x7f */\n")
        for style in ("text", "grep", "json"):
            output = self.wend(f"--format={style}", "-r", "n").stdout
            self.assertNotRegex(output, "[\x00-\x09\x0b-\x1f\x7f-\x9f\udc9b]")
        self.assertEqual(
            self.lines("n"), ["a^[[2J^J.c:1:5:int n; /* ^[]0;x^G <9b> <9b> ^M ^? */"]
        )
        self.assertEqual(self.rows("n")[0]["path"], "a\x1b[2J\n.c")
        self.assertIn("x/^[c", self.wend("x/\x1bc", status=2).stderr)

    def test_explain_gives_evidence_in_each_format(self):
        self.write("a.c", "int f(int n) { return @use:n; }")
        (row,) = self.rows("--explain", "--def", "@use")
        self.assertRegex(row["evidence"], r"\w")
        for style in ("text", "grep"):
            (line,) = self.lines(f"--format={style}", "--explain", "--def", "@use")
            self.assertTrue(line.endswith(f"[{row['evidence']}]"), line)

    def test_colour_follows_the_terminal_and_the_options(self):
        self.write("a.c", "int n;")
        red = "\x1b[1;31mn\x1b[m"
        self.assertIn(red, self.wend("--color=always", "n").stdout)
        json.loads(self.wend("--color=always", "--format=json", "n").stdout)
        for arguments, env, coloured in [
            ([], {}, True),
            (["--color=never"], {}, False),
            ([], {"NO_COLOR": "1"}, False),
            (["--color=always"], {"NO_COLOR": "1"}, True),
        ]:
            terminal = Terminal(self, [WEND, "--print", *arguments, "n"], env)
            self.assertEqual(terminal.wait(), 0)
            self.assertIn("variable", terminal.output)
            self.assertEqual(red in terminal.output, coloured)

    def test_a_person_is_offered_near_names(self):
        self.write("a.c", "int flush_cache;")
        terminal = Terminal(self, [WEND, "--print", "flush_cahce"])
        self.assertEqual(terminal.wait(), 1)
        self.assertIn("near names: flush_cache", terminal.output)

    def test_a_person_is_told_why_there_are_no_rows(self):
        self.write("a.c", "void used(void) { }\nvoid spare(void) { used(); }")
        for arguments, message in [
            (["-c", "zebra"], f"nothing in {self.tree} defines zebra"),
            (["-c", "spare"], "spare has no callers"),
            (["-c", "a.c:2:6"], "a.c:2:6 has no callers"),
            (["-c", "used", "--path", "lib"], "--path drops every row"),
            (["-c", "spare", "--path", "lib"], "spare has no callers"),
            (["used", "--path", "lib"], "--path drops every row"),
            (["-g", "zebra"], "nothing found in"),
        ]:
            with self.subTest(arguments):
                terminal = Terminal(self, [WEND, "--print", *arguments])
                self.assertEqual(terminal.wait(), 1)
                self.assertIn(message, terminal.output)

    def test_a_closed_pipe_ends_the_query_quietly(self):
        self.write("a.c", "int n;\nvoid f(void) {\n" + "n++;\n" * 30000 + "}")
        result = self.command("bash", "-o", "pipefail", "-c", "wend -r n | head -n 1")
        self.assertEqual((result.stdout, result.stderr), ("a.c:1:5:int n;\n", ""))

    def test_a_full_disk_is_an_error(self):
        self.write("a.c", "int n;")
        with open("/dev/full", "wb") as full:
            result = subprocess.run(
                [WEND, "n"], cwd=self.tree, env=self.env, stdout=full, stderr=subprocess.PIPE
            )
        self.assertEqual(result.returncode, 2)
        self.assertIn(b"cannot write", result.stderr)
