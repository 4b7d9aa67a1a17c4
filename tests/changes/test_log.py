"""--log."""

from histories import HistoryTest, Program


class Log(HistoryTest):
    def subjects(self, *arguments, **options):
        return [row["subject"] for row in self.rows("--log", *arguments, **options)]

    def test_each_row_is_at_the_definition_then(self):
        program = Program(2)
        self.save(program)
        self.commit("start")
        edits = {}
        for turn in range(10):
            for name, change in program.edit().items():
                if change == "changed":
                    edits.setdefault(name, set()).add(str(turn))
            self.save(program)
            self.commit(str(turn))
        names = [name for name in program.functions() if name in edits]
        self.assertGreater(len(names), 3)
        for name in names:
            rows = self.rows("--log", name)
            self.assertLessEqual(edits[name], {row["subject"] for row in rows})
            for row in rows[: len(edits[name])]:
                text = self.git("show", f"{row['commit']}:{row['path']}").stdout
                self.assertEqual(text.split("\n")[row["line"] - 1], f"int {name}(int n)")

    def two_commits(self, path="a.c"):
        for subject, value in (("first", 1), ("second", 2)):
            self.write(path, f"int g;\n\nint f(void)\n{{\n    return {value};\n}}")
            self.commit(subject)

    def test_edits_and_a_rename_that_are_not_committed(self):
        self.two_commits()
        self.git("mv", "a.c", "b.c")
        self.write("b.c", "int h;\nint i;\n" + (self.tree / "b.c").read_text())
        self.assertEqual(self.subjects("f"), ["second", "first"])
        self.assertEqual(self.subjects("g"), ["first"])
        self.assertIn("not been committed", self.wend("--log", "h", status=1).stderr)

    def test_a_line_a_file_and_an_older_revision(self):
        self.two_commits()
        self.assertEqual(self.subjects("a.c:4"), ["second", "first"])
        self.assertEqual(self.subjects("a.c:2"), ["first"])
        self.assertEqual(self.subjects("a.c"), ["second", "first"])
        self.assertEqual(self.subjects("f", "--rev", "HEAD~"), ["first"])

    def test_an_odd_name_below_the_top(self):
        self.two_commits("in/-é x.c")
        rows = self.rows("--root", ".", "--log", "f", cwd="in")
        self.assertEqual([(row["path"], row["line"]) for row in rows], [("-é x.c", 3)] * 2)

    def test_a_merge_that_changed_it(self):
        self.two_commits()
        self.git("checkout", "-qb", "side", "HEAD~")
        self.write("a.c", "int f(void)\n{\n    return 3;\n}")
        self.commit("side")
        self.git("merge", "main", status=1)
        self.write("a.c", "int g;\nint f(void)\n{\n    return 5;\n}")
        self.commit("merge")
        row = self.rows("--log", "f")[0]
        self.assertEqual((row["subject"], row["line"], row["col"]), ("merge", 2, 5))

    def test_a_shallow_clone_says_so(self):
        self.two_commits()
        self.git("clone", "-q", "--depth=1", f"file://{self.tree}", "../shallow")
        self.assertIn("shallow clone", self.wend("--log", "f", cwd="../shallow").stderr)
