"""Finding ctags, and following it when it changes."""

import os

from indexing import CTAGS, IndexTest


class Finding(IndexTest):
    def setUp(self):
        super().setUp()
        self.write("a.c", "int @def:x;")

    def test_every_one_in_the_path_is_tried(self):
        self.write_script("first/ctags", "#!/bin/sh\necho Exuberant Ctags 5.8")
        self.write_script("second/ctags", f'#!/bin/sh\nexec {CTAGS} "$@"')
        path = f"{self.top / 'first'}:{self.top / 'second'}"
        self.assert_rows(self.rows("--def", "x", env={"PATH": path}), "@def")

    def test_a_relative_name_is_from_the_working_directory(self):
        self.write_script("bin/mine", f'#!/bin/sh\nexec {CTAGS} "$@"')
        rows = self.rows("-C", "tree", "x", cwd=self.top, env={"WEND_CTAGS": "bin/mine"})
        self.assert_rows(rows, "@def")

    def test_one_that_cannot_start_is_quoted(self):
        script = self.write_script("ctags", "#!/bin/sh\necho libyaml is missing >&2; exit 127")
        result = self.wend("x", env={"WEND_CTAGS": script}, status=2)
        self.assertIn("says: libyaml is missing", result.stderr)

    def test_data_and_documents_define_nothing(self):
        self.write("bus.service", "[D-BUS Service]\nName=org.example.junk\nUser=junk\n")
        self.write("lib.pc", "junk=/usr\nName: junk\nRequires: junk\n")
        self.write("page.scd", "junk(1)\n\n# junk\n")
        self.write("notes.rdoc", "= junk\n")
        self.assertEqual(self.rows("--symbols", "junk"), [])
        self.assertEqual(len(set(self.holders("junk"))), 4)


class Upgrades(IndexTest):
    def setUp(self):
        super().setUp()
        self.write("a.c", "int @def:x;")
        self.log = self.top / "log"
        self.env["WEND_CTAGS"] = self.install("1")
        self.wend("--index")

    def install(self, version, name="ctags"):
        script = f"""
            #!/bin/sh
            echo "$*" >>{self.log}
            case "$*" in *--version) echo Universal Ctags {version}; exit ;; esac
            exec {CTAGS} "$@"
            """
        return self.write_script(name, script)

    def runs_of(self, *arguments):
        """Whether wend asks ctags for its version and for tags, and what wend says."""
        self.log.write_text("")
        result = self.wend(*arguments)
        runs = [run for run in ("--version", "--filter=yes") if run in self.log.read_text()]
        return runs, result.stderr

    def test_a_new_version_rebuilds_the_index_once(self):
        self.assertEqual(self.runs_of("x"), ([], ""))
        self.install("2.0")
        runs, said = self.runs_of("x")
        self.assertIn("--filter=yes", runs)
        self.assertIn("rebuilding the index: it was made with another version of ctags", said)
        self.assertEqual(self.runs_of("x"), ([], ""))
        self.assert_rows(self.rows("--no-update", "x"), "@def")

    def test_the_same_version_elsewhere_keeps_it(self):
        self.env["WEND_CTAGS"] = self.install("1", "copy")
        self.assertEqual(self.runs_of("x"), (["--version"], ""))
        self.assertEqual(self.runs_of("x"), ([], ""))

    def test_an_update_on_request_looks_behind_a_wrapper(self):
        self.env["WEND_CTAGS"] = self.write_script("shim", f'#!/bin/sh\nexec {self.top}/ctags "$@"')
        self.wend("x")
        self.install("2.0")
        self.assertIn("--filter=yes", self.runs_of("--index")[0])

    def test_an_index_outlives_its_ctags(self):
        os.unlink(self.env["WEND_CTAGS"])
        self.assert_rows(self.rows("x"), "@def")
