"""--changed, and patches on standard input."""

import os

from histories import HistoryTest, Program


class Seeded(HistoryTest):
    def test_git_and_patches_give_the_edits_that_were_made(self):
        program = Program(1)
        self.save(program)
        self.commit()
        for turn in range(12):
            done = program.edit()
            self.save(program)
            self.assertEqual(self.changes("--changed"), done)
            patch = self.git("diff", f"-U{turn % 3 + 1}").stdout.replace("\nindex ", "\nxx ")
            self.assertEqual(self.changes("-", stdin=patch), done)
            self.git("checkout", "-q", ".")
            self.assertEqual(self.changes("-", stdin=patch), done)
            self.save(program)
            self.assertEqual(self.changes("--changed", self.commit() + "^!"), done)


class Definitions(HistoryTest):
    def compare(self, path, before, after):
        self.write(path, before)
        self.commit()
        self.write(path, after)
        return self.changes("--changed")

    def test_a_class_has_a_row_only_for_its_own_lines(self):
        before = "namespace n {\nclass Door {\n    int open() { return 1; }\n};\n}\n"
        after = before.replace("};", "\n    // Shuts it.\n    int shut() { return 0; }\n};")
        self.assertEqual(self.compare("a.cc", before, after), {"shut": "added"})
        self.write("a.cc", before.replace("1; }", "2; }\n    int width;"))
        self.assertEqual(self.changes("--changed"), {"open": "changed", "Door": "changed"})

    def test_an_added_class_stands_for_its_methods(self):
        found = self.compare("a.cc", "int x;", "int x;\nstruct A {\n    int f() { return 1; }\n};")
        self.assertEqual(found, {"A": "added"})

    def test_overloads_are_told_apart(self):
        before = "int f(int a)\n{\n    return 1;\n}\n"
        self.compare("a.cc", before, "int @new:f(char a)\n{\n    return 2;\n}\n" + before)
        self.assert_rows(self.rows("--changed"), "@new", change="added")

    def test_enumerators_on_one_line(self):
        self.assertEqual(self.compare("a.c", "enum e { A, B };", "enum e { A, B, C };"),
                         {"C": "added"})

    def test_a_typedef_of_a_nameless_struct(self):
        before = "typedef struct {\n    int x;\n} Point;"
        self.assertEqual(self.compare("a.c", before, before.replace("x;", "x, y;")),
                         {"Point": "changed"})

    def test_a_function_that_a_macro_defines(self):
        self.write("call.h", "#define CALL(name, type, arg) long sys_##name(type arg)")
        before = '#include "call.h"\nCALL(close, int, fd)\n{\n    return 1;\n}'
        self.assertEqual(self.compare("a.c", before, before.replace("1", "2")),
                         {"sys_close": "changed"})

    def test_the_neighbours_of_a_new_use_of_a_macro(self):
        uses = [f"FLAG({name});\n" for name in "abcdef"]
        head = "#define FLAG(name) int flag_##name\n"
        found = self.compare("a.c", head + "".join(uses[:2] + uses[3:]), head + "".join(uses[:-1]))
        self.assertEqual(found, {"flag_c": "added", "flag_f": "removed"})

    def test_other_languages(self):
        for path, text in {
            "a.py": "class A:\n    def f(self):\n        return 1\n\n    def g(self): pass",
            "a.go": "package a\n\nfunc f() int {\n\treturn 1\n}\n\nfunc g() {}",
            "a.rs": "fn f() -> u8 {\n    1\n}\nfn g() {}",
            "a.rb": "def f\n  1\nend\ndef g\nend",
            "b.py": "f = [\n    1,\n]\ng = 3",
        }.items():
            with self.subTest(path):
                self.assertEqual(self.compare(path, text, text.replace("1", "2")), {"f": "changed"})

    def test_line_ends_are_no_change(self):
        self.assertEqual(self.compare("a.c", b"int a;\n", b"\xef\xbb\xbfint a;\r\n"), {})


class Files(HistoryTest):
    def test_a_file_that_was_moved_without_git(self):
        text = "".join(f"int value{n} = {n};\n" for n in range(9))
        self.write("a.c", text)
        self.commit()
        (self.tree / "a.c").unlink()
        self.write("b c.c", text.replace("= 4", "= 0"))
        self.assert_rows(self.rows("--changed"), "b c.c:5:5", change="changed")

    def test_links_and_binaries_have_one_row(self):
        self.write("a.c", "int a;")
        self.write("image", bytes(200))
        self.commit()
        self.write("image", bytes(201))
        os.symlink("a.c", self.tree / "link.c")
        self.assertEqual(self.changes("--changed"), {"image": "changed", "link.c": "added"})

    def test_before_and_at_the_first_commit(self):
        self.write("a.c", "int a;")
        self.assertEqual(self.changes("--changed"), {"a": "added"})
        self.commit()
        self.assertEqual(self.changes("--changed", "HEAD^!"), {"a": "added"})

    def test_a_root_below_the_top(self):
        for value in (1, 2):
            self.write("in/a.c", f"int a = {value};")
            self.write("b.c", f"int b = {value};")
            self.commit()
        for revisions in ("HEAD~", "HEAD^!"):
            self.assert_rows(self.rows("--root", ".", "--changed", revisions, cwd="in"), "a.c:1:5")

    def test_a_submodule_counts_by_its_commit_and_is_said_to(self):
        self.write("sub/a.c", "int a;")
        for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "inner"]):
            self.git(*words, cwd="sub")
        self.git("submodule", "add", "./sub")
        self.commit()
        self.git("commit", "--allow-empty", "-qm", "more", cwd="sub")
        self.assertEqual(self.changes("--changed"), {"sub": "changed"})
        for arguments in (["--changed"], ["--rev", "HEAD", "--def", "a"]):
            self.assertIn("submodules", self.wend(*arguments, status=(0, 1)).stderr)

    def test_a_split_index(self):
        self.write("a.c", "int a;")
        self.write("b.c", "int b;")
        self.commit()
        self.git("update-index", "--split-index")
        self.write("b.c", "long b;")
        self.assertEqual(self.changes("--changed"), {"b": "changed"})


class Patches(HistoryTest):
    TEXT = "int f(void)\n{\n    int a = 1;\n    int b = 2;\n    return a + b;\n}\n"

    def setUp(self):
        super().setUp()
        self.write("a.c", self.TEXT)
        self.first = self.commit()
        self.write("a.c", self.TEXT.replace("1", "3"))
        self.commit()

    def test_colours_and_crlf(self):
        patch = self.git("show", "--color").stdout.replace("\n", "\r\n")
        self.assertEqual(self.changes("-", stdin=patch), {"f": "changed"})

    def test_a_series_of_mails_applied_or_not(self):
        self.write("a.c", self.TEXT.replace("1", "4") + "\nint g;\n")
        self.write("café.c", "int h;")
        self.commit()
        mails = self.git("format-patch", "--stdout", self.first).stdout.replace("\nindex", "\nx")
        for revision in ("HEAD", "HEAD~", "HEAD~"):
            self.git("checkout", "-q", revision)
            self.assertEqual(self.changes("-", stdin=mails),
                             {"f": "changed", "g": "added", "h": "added"})

    def test_a_tree_that_has_moved_on(self):
        patch = self.git("show").stdout
        self.write("a.c", "int e;\nint @f:f(void) { return 0; }")
        self.assert_rows(self.rows("-", stdin=patch), "@f", match="sure")
        result = self.wend("--format=json", "-", stdin=patch.replace("\nindex", "\nx"))
        self.assertIn('"possible"', result.stdout)
        self.assertIn("does not fit", result.stderr)

    def test_a_failed_test_that_prints_a_diff_is_still_a_log(self):
        log = "a.c:3: failed\n--- expected\n+++ actual\n@@ -1 +1 @@\n-1\n+2\n"
        self.assertEqual([(row["line"], row.get("change")) for row in self.rows("-", stdin=log)],
                         [(3, None)])

    def test_a_patch_cannot_name_a_file_outside_the_tree(self):
        self.write(self.top / "out.c", self.TEXT)
        patch = "--- ../out.c\n+++ ../out.c\n@@ -3 +3 @@\n-    int a = 1;\n+    int a = 5;\n"
        self.assertEqual(self.changes("-", stdin=patch), {"out.c": "changed"})


class Git(HistoryTest):
    def setUp(self):
        super().setUp()
        for value in (1, 2):
            self.write("a.c", f"int a = {value};")
            self.commit()

    def test_no_filter_runs(self):
        self.write(".git/info/attributes", "*.c filter=odd.name")
        for key in ("clean", "smudge", "process"):
            self.git("config", f"filter.odd.name.{key}", f"touch {self.top}/ran")
        self.git("config", "filter.odd.name.required", "true")
        # Git reads a file that is no older than its index, whatever its size and time say.
        os.utime(self.tree / ".git/index", (1, 1))
        self.assertEqual(self.changes("--changed", "HEAD~"), {"a": "changed"})
        self.assertFalse((self.top / "ran").exists())
        self.git("diff-index", "HEAD", status=None)
        self.assertTrue((self.top / "ran").exists())

    def test_a_shallow_clone_is_named(self):
        self.git("clone", "-q", "--depth=1", f"file://{self.tree}", "../shallow")
        for revisions in ("HEAD^!", "HEAD~"):
            error = self.wend("--changed", revisions, cwd="../shallow", status=2).stderr
            self.assertIn("shallow clone", error)

    def test_a_partial_clone_is_named_and_fetches_nothing(self):
        self.git("config", "uploadpack.allowFilter", "true")
        self.git("clone", "-q", "--filter=blob:none", f"file://{self.tree}", "../partial")
        before = sorted((self.top / "partial/.git/objects").rglob("*"))
        self.assertIn("partial clone", self.wend("--changed", "HEAD^!", cwd="../partial").stderr)
        self.assertEqual(sorted((self.top / "partial/.git/objects").rglob("*")), before)

    def test_a_tree_without_git(self):
        self.write(self.top / "plain/a.c", "int a;")
        error = self.wend("--changed", cwd="../plain", status=2).stderr
        self.assertIn("not in a git repository", error)
