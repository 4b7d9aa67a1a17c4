"""What can be typed or piped in as a target."""

from support import WEND, WendTest, place_of

from cli.terminal import Terminal


class Targets(WendTest):
    def setUp(self):
        super().setUp()
        self.write("Makefile", "all:")
        self.write(
            "disk/queue.c",
            """
            struct @type:drain { int @member:depth; };
            int drain(void);
            int @def:drain(void)
            {
                return @call:drain();
            }
            """,
        )
        self.write("net/io.c", "int sent;")
        self.write("disk/io.c", "int stored;")

    def test_places_are_taken_as_tools_print_them(self):
        for word, place in [
            ("disk/queue.c", "1:1"),
            ("disk/queue.c:5", "5:1"),
            ("disk/queue.c:5:", "5:1"),
            ("disk/queue.c:5:12", "5:12"),
            ("disk/queue.c:5:12: error: a::b", "5:12"),
            ("disk/queue.c:5:12 apples", "5:1"),
            ("disk/queue.c:5:::f();", "5:1"),
            ("disk/queue.c:int drain(void);", "1:1"),
            ("disk/queue.c:900", "6:1"),
            ("./net/../disk/queue.c:5", "5:1"),
            (f"{self.tree}/disk/queue.c:5", "5:1"),
            ("/another/machine/disk/queue.c:5", "5:1"),
            ("queue.c:5", "5:1"),
            ("queue.c", "1:1"),
        ]:
            with self.subTest(word):
                self.assert_rows(self.rows(word, status=0), f"disk/queue.c:{place}")

    def test_an_ambiguous_ending_is_refused(self):
        self.assertIn("2 files end in io.c", self.wend("io.c:1", status=2).stderr)

    def test_a_place_knows_its_function(self):
        self.assert_rows(self.rows("@call"), "@call", name="drain", role="call", in_="drain")
        self.assertEqual(self.rows("disk/queue.c:5")[0]["in"], "drain")

    def test_a_line_stands_for_what_it_defines(self):
        self.assert_rows(self.rows("--callers", "disk/queue.c:3"), "@call")
        self.assertIn("add the column", self.wend("-r", "disk/queue.c:5", status=2).stderr)

    def test_a_path_target_chooses_the_tree(self):
        rows = self.rows("--callers", "tree/disk/queue.c:3:5", cwd="..")
        self.assert_rows(rows, "tree/disk/queue.c:5:12")

    def test_an_unmarked_tree_is_the_start_for_a_relative_path(self):
        self.write(self.top / "bare/lib/a.c", "int f(void) { }")
        self.write(self.top / "bare/b.c", "int g(void) { f(); }")
        rows = self.rows("--callers", "lib/a.c:1:5", cwd="../bare")
        self.assert_rows(rows, "b.c:1:15")
        self.assertEqual(self.rows("--callers", f"{self.top}/bare/lib/a.c:1:5", cwd=".."), [])

    def test_a_link_to_a_file_is_that_file(self):
        (self.tree / "short").symlink_to("disk")
        self.assert_rows(self.rows("--callers", "short/queue.c:3:5"), "@call")

    def test_a_folder_lists_its_files(self):
        self.assert_rows(self.rows("disk"), "disk/io.c:1:1", "disk/queue.c:1:1", kind="file")

    def test_a_frame_means_the_function(self):
        self.assert_has(self.rows("drain"), "@type", "@def")
        self.assert_rows(self.rows("drain.part.0+0x1c/0x40"), "@def", "disk/queue.c:2:5")

    def test_a_scope_is_written_either_way(self):
        for word in ("drain.depth", "drain::depth", "struct drain.depth"):
            self.assert_rows(self.rows(word), "@member")

    def test_a_list_keeps_its_order_and_puts_guesses_last(self):
        self.write("my notes/to do.c", "int later;")
        log = (
            "io.c:1: which one?\r\n"
            "    #0 0x4f in drain /build/src/disk/queue.c:5:12\r\n"
            "[ 3.1]  ? drain+0x8/0x20\n"
            "my notes/to do.c:1:int later; /* not net/io.c:1 */\n"
            "/usr/include/none/io.c:1: elsewhere, at 12:30:01\n"
            "net/io.c\n"
        )
        rows = self.rows("-", stdin=log)
        sure = self.places("@call", "@def", "my notes/to do.c:1:1", "net/io.c:1:1")
        self.assertEqual(list(map(place_of, rows)), [*sure, "disk/io.c:1:1", "net/io.c:1:1"])
        self.assertEqual([row["match"] for row in rows], ["sure"] * 4 + ["possible"] * 2)
        self.wend("-", stdin="nothing here\n", status=1)


class BeforeAnyIndex(WendTest):
    def assert_opens(self, target, shown):
        terminal = Terminal(self, [WEND, target])
        terminal.expect(shown)
        terminal.send("Q")
        self.assertEqual(terminal.wait(), 0)

    def test_the_browser_finds_a_file_by_its_ending(self):
        self.write("sub/deep.c", "int /* first */ x;")
        for target in ("deep.c:1", "deep.c"):
            self.assert_opens(target, "first")
            self.wend("--forget")

    def test_and_one_that_is_newer_than_the_index(self):
        self.write("a.c", "int x;")
        self.wend("--index")
        self.write("sub/deep.c", "int /* first */ y;")
        self.assert_opens("deep.c:1", "first")

    def test_an_ambiguous_ending_is_still_refused(self):
        for folder in "ab":
            self.write(f"{folder}/deep.c", "int x;")
        terminal = Terminal(self, [WEND, "deep.c:1"])
        terminal.expect("2 files end in deep.c")
        self.assertEqual(terminal.wait(), 2)


class PathsFromTheStart(WendTest):
    def test_dots_lead_from_the_start_directory(self):
        for path in (".wendrc", "a.c", "[app]/b.c", "[app]/cli/c.c", "cli/d.c"):
            self.write(path, "int x;" if path.endswith(".c") else "")
        for start, glob, names in [
            ("", ".", "abcd"),
            ("", "./cli", "d"),
            ("[app]", ".", "bc"),
            ("[app]", "!.", "ad"),
            ("[app]", "./cli", "c"),
            ("[app]", "./*.c", "b"),
            ("[app]", "..", "abcd"),
            ("cli", "../*/cli", "c"),
            ("[app]", "../cli", "d"),
            ("[app]/cli", "..", "bc"),
        ]:
            rows = self.rows("--refs", "x", "--path", glob, cwd=start)
            self.assertEqual("".join(sorted(row["path"][-3] for row in rows)), names, (start, glob))
