"""Options, --help, exit statuses and the manual."""

import re
import shutil
import unittest

from support import SOURCE_ROOT, WendTest

MANUAL = SOURCE_ROOT / "man" / "wend.1"


class Options(WendTest):
    def setUp(self):
        super().setUp()
        self.write("lib/a.c", "int @def:one;\nint two(void) { return @use:one; }")

    def assert_refused(self, arguments, message):
        result = self.wend(*arguments, status=2)
        self.assertEqual(result.stdout, "")
        self.assertEqual(result.stderr.count("\n"), 1, result.stderr)
        self.assertIn(message, result.stderr)

    def test_mistakes_are_named_in_one_line(self):
        for arguments, message in [
            ([], "nothing to print"),
            (["--refs"], "--refs needs a target"),
            ([""], "the target is empty"),
            (["one", "two"], "one target at a time"),
            (["-r", "-d", "one"], "--refs and --def"),
            (["--format=xml", "one"], "text|grep|json"),
            (["one", "--path"], "--path needs a value"),
            (["--print=yes", "one"], "--print takes no value"),
            (["--jobs", "0", "one"], "--jobs takes a number"),
            (["--jobs", "2x", "one"], "--jobs takes a number"),
            (["-C", "nowhere", "one"], "nowhere: No such file"),
            (["--root", "lib/a.c", "one"], "not a folder"),
            (["--also", "nowhere", "one"], "--also nowhere"),
            (["--compile-commands", "none.json", "one"], "none.json"),
            (["--outline", "none.c"], "no such file: none.c"),
            (["--refs", "lib/a.c:9:1"], "has no line 9"),
            (["--grep", "a(b"], "missing closing parenthesis"),
            (["--status", "nowhere"], "there is no nowhere"),
        ]:
            with self.subTest(arguments):
                self.assert_refused(arguments, message)

    def test_a_mistyped_option_suggests_the_right_one(self):
        for typed, meant in [
            ("--rfes", "--refs"),
            ("--ref", "--refs"),
            ("--references", "--refs"),
            ("--definition", "--def"),
            ("--colour=never", "--color"),
            ("--over", "--overrides"),
            ("-refs", "--refs"),
        ]:
            self.assert_refused([typed, "one"], f"did you mean {meant}?")
        self.assert_refused(["--zebra"], "see --help")

    def test_values_and_letters_are_written_in_the_usual_ways(self):
        for arguments in ("-rj1 one", "one -r --jobs=1", "-j 1 -r -- one"):
            self.assert_rows(self.rows(*arguments.split()), "@def", "@use")
        self.assert_rows(self.rows("-Clib", "one"), "a.c:1:5")

    def test_no_rows_is_status_one_and_silent(self):
        result = self.wend("three", status=1)
        self.assertEqual(result.stdout + result.stderr, "")

    def test_a_mistake_in_the_settings_is_reported_and_the_query_runs(self):
        self.write(".wendrc", "[extensions]\n.zz = Klingon")
        result = self.wend("one")
        self.assertRegex(result.stderr, r"\.wendrc:2: .*Klingon")
        self.assertEqual(result.stdout, "lib/a.c:1:5:int one;\n")

    def test_status_and_forget_follow_the_index(self):
        self.write("wide.c", "int wide;\n".encode("utf-16"))
        self.assertIn("not built", self.wend("--status").stdout)
        self.assertIn("1 skipped", self.wend("--index").stderr)
        status = self.wend("--status").stdout
        self.assertRegex(status, rf"root +{re.escape(str(self.tree))}\n")
        self.assertRegex(status, r"wide\.c: .*UTF-16")
        self.wend("--forget")
        self.assertIn("not built", self.wend("--status").stdout)

    def test_index_dir_is_relative_to_the_start(self):
        self.wend("-C", "lib", "--index-dir", "../../elsewhere", "one")
        self.assertEqual(sum(one.is_dir() for one in (self.top / "elsewhere").iterdir()), 1)

    def test_version(self):
        self.assertRegex(self.wend("--version").stdout, r"\Awend \d+\.\d+\.\d+\n\Z")


class Documents(WendTest):
    def table(self):
        lines = self.wend("--complete", "--").stdout.splitlines()[1:]
        return {line.split("\t")[0] for line in lines}

    def test_help_is_short_and_leads_with_examples(self):
        lines = self.wend("--help").stdout.splitlines()
        self.assertLessEqual(len(lines), 48)
        self.assertLessEqual(max(map(len, lines)), 79)
        self.assertRegex(lines[1], r"^  wend \w")
        named = set(re.findall(r"--[a-z-]+", " ".join(lines[5:])))
        self.assertEqual(self.table() - named, set())

    def test_the_manual_has_an_entry_for_each_option(self):
        entries = " ".join(re.findall(r"^\.It Fl .*", MANUAL.read_text(), re.MULTILINE))
        names = re.findall(r"Fl (-[a-z-]+)", entries)
        self.assertEqual({"-" + name for name in names}, self.table())
        for letter, name in re.findall(r"Fl (\w) (?:Ar \w+ )?, Fl (-[a-z-]+)", entries):
            short, long = (self.wend(flag, status=None) for flag in ("-" + letter, "-" + name))
            self.assertEqual((short.stdout, short.stderr), (long.stdout, long.stderr))

    @unittest.skipUnless(shutil.which("mandoc"), "needs mandoc")
    def test_the_manual_is_well_formed(self):
        report = self.command("mandoc", "-Tlint", "-Wstyle", MANUAL, status=None).stdout
        faults = [line for line in report.splitlines() if "referenced manual" not in line]
        self.assertEqual(faults, [])

    def test_the_aliases_of_the_manual_work(self):
        for arch in ("arm", "arm64", "zz"):
            self.write(f"arch/{arch}/irq.c", "void mask(void) {}")
        self.write("main.c", "void run(void) { mask(); }\nvoid again(void) { mask(); }")
        aliases = MANUAL.read_text().split("Aliases for")[1].split("2n\n")[1].split(".Ed")[0]

        def run(line):
            script = f"shopt -s expand_aliases\n{aliases}\n{line}"
            return self.command("bash", "-c", script).stdout.splitlines()

        self.assertEqual(run("wd run"), ["main.c:1:6:void run(void) { mask(); }"])
        self.assertEqual(len(run("wr mask")), 5)
        self.assertEqual(len(run("wcall mask")), 2)
        self.assertRegex(run("warm mask")[0], "^arch/arm64/")
        self.assertEqual(run("wfiles mask")[0].split(), ["2", "main.c"])
