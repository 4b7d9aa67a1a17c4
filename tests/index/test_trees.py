"""Which files a tree has, however it comes."""

import os
import shutil
import stat

from indexing import CTAGS, IndexTest


class Roots(IndexTest):
    def root_from(self, start):
        output = self.wend("--status", cwd=start).stdout
        return os.path.relpath(output.split("\n")[0].split(None, 1)[1], self.tree)

    def test_the_highest_build_file_wins_until_a_marker_is_nearer(self):
        for path in ("a/Makefile", "a/b/CMakeLists.txt", "a/b/c/x.c", "z/x.c"):
            self.write(path, "")
        self.assertEqual(self.root_from("a/b/c"), "a")
        self.assertEqual(self.root_from("z"), "z")
        self.write("a/b/.wendrc", "")
        self.assertEqual(self.root_from("a/b/c"), "a/b")

    def test_only_an_index_that_was_asked_for_makes_a_root(self):
        self.write("a/b/x.c", "int x;")
        self.wend("--def", "x", cwd="a")
        self.assertEqual(self.root_from("a/b"), "a/b")
        self.wend("--index", cwd="a")
        self.assertEqual(self.root_from("a/b"), "a")
        self.wend("--forget", cwd="a")
        self.assertEqual(self.root_from("a/b"), "a/b")

    def test_a_checkout_of_any_kind_is_a_root_and_its_store_is_no_source(self):
        for marker in (".hg", ".jj", ".repo"):
            for path in (f"{marker}/copy.c", "lib/a.c", "app/Makefile"):
                self.write(f"of{marker}/{path}", "int x;" if path.endswith(".c") else "")
            self.assertEqual(self.holders("x", cwd=f"of{marker}/app"), ["../lib/a.c"])

    def test_the_kernels_files_are_no_tree(self):
        if not os.path.exists("/proc/self/status"):
            self.skipTest("needs /proc")
        self.assertIn("not a source tree", self.wend("/proc/self/status", status=2).stderr)
        self.assertFalse(self.index_dir.exists())

    def test_home_needs_naming(self):
        self.assertIn("--root", self.wend("--def", "x", cwd=self.home, status=2).stderr)


class Git(IndexTest):
    def setUp(self):
        super().setUp()
        self.write(".gitignore", "build/")
        self.write("a.c", "int x;")
        self.commit_all()
        self.write("new.c", "int x;")
        self.write("build/made.c", "int x;")

    def test_ignored_and_deleted_files_are_left_out(self):
        self.assertEqual(self.holders("x"), ["a.c", "new.c"])
        (self.tree / "a.c").unlink()
        self.assertEqual(self.holders("x"), ["new.c"])
        self.assertEqual(self.skipped(), {})

    def test_a_nested_repository_has_its_own_ignores(self):
        self.write("inner/.gitignore", "no.c")
        self.write("inner/yes.c", "int x;")
        self.write("inner/no.c", "int x;")
        self.git("init", "-q", cwd="inner")
        self.assertEqual(self.holders("x"), ["a.c", "inner/yes.c", "new.c"])

    def test_a_second_work_tree(self):
        self.git("worktree", "add", "-q", self.top / "second")
        self.write(self.top / "second/build/made.c", "int x;")
        self.assertEqual(self.holders("x", cwd=self.top / "second"), ["a.c"])

    def test_an_ignored_start_is_walked(self):
        self.assertEqual(self.holders("x", cwd="build"), ["../a.c", "../new.c", "made.c"])

    def test_a_walk_stands_in_when_git_is_missing(self):
        found = self.holders("x", env={"PATH": str(self.tmp), "WEND_CTAGS": CTAGS})
        self.assertEqual(found, ["a.c", "build/made.c", "new.c"])

    def test_a_walk_stands_in_when_git_refuses(self):
        found = self.holders("x", env={"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1"})
        self.assertEqual(found, ["a.c", "build/made.c", "new.c"])

    def test_a_walk_stands_in_when_git_lists_nothing(self):
        shutil.rmtree(self.tree / ".git")
        self.git("init", "-q")
        self.write(".gitignore", "/*")
        self.assertEqual(self.holders("x"), ["a.c", "build/made.c", "new.c"])

    def test_a_checkout_that_says_it_is_bare(self):
        self.git("config", "core.bare", "true")
        self.assertEqual(self.holders("x"), ["a.c", "new.c"])

    def test_another_users_checkout(self):
        if os.geteuid() != 0:
            self.skipTest("only root can give files away")
        self.command("chown", "-R", "12345", ".")
        self.assertEqual(self.holders("x"), ["a.c", "build/made.c", "new.c"])

    def test_a_bare_repository_has_no_sources(self):
        self.git("clone", "-q", "--bare", ".", self.top / "bare.git")
        self.assert_rows(self.rows("--def", "x", cwd=self.top / "bare.git", status=1))

    def test_an_inherited_git_dir_is_not_obeyed(self):
        self.git("init", "-q", self.top / "other")
        self.write(self.top / "other/.git/info/exclude", "new.c")
        found = self.holders("x", env={"GIT_DIR": str(self.top / "other/.git")})
        self.assertEqual(found, ["a.c", "new.c"])

    def test_an_ignored_file_is_indexed_while_it_alone_satisfies_an_include(self):
        self.write("a.c", '#include "gen/one.h"\n#include "both.h"')
        self.write("both.h", "int x;")
        self.write("build/both.h", "int x;")
        self.write("build/gen/one.h", '#include "two.h"\nint x;')
        self.write("build/gen/two.h", '#include "one.h"\nint x;')
        self.write("build/regen/one.h", "int x;")
        self.assertEqual(
            self.holders("x"), ["both.h", "build/gen/one.h", "build/gen/two.h", "new.c"]
        )
        self.write("build/gen/two.h", '#include "one.h"\nint y;')
        self.assertEqual(self.holders("y"), ["build/gen/two.h"])
        self.write("a.c", "")
        self.assertEqual(self.holders("x") + self.holders("y"), ["both.h", "new.c"])

    def test_an_ignored_file_is_found_once_an_edit_includes_it(self):
        self.write("build/config.h", "int y;")
        self.assertEqual(self.holders("y"), [])
        self.write("a.c", "#include <config.h>")
        self.assertEqual(self.holders("y", "--jobs=1"), ["build/config.h"])

    def test_a_split_index_is_not_touched(self):
        self.write("build/kept.c", "int x;")
        self.git("add", "--force", "build/kept.c")
        self.git("commit", "-qm", "kept")
        expected = self.holders("x")
        self.assertIn("build/kept.c", expected)
        self.git("update-index", "--split-index")
        self.git("worktree", "add", "-q", self.top / "second")
        self.git("update-index", "--split-index", cwd=self.top / "second")
        shared = list(self.tree.glob(".git/**/sharedindex.*"))
        for file in shared:
            os.utime(file, (0, 0))
        self.assertEqual(self.holders("x"), expected)
        self.assertEqual(self.holders("x", cwd=self.top / "second"), ["a.c", "build/kept.c"])
        self.assertIn("../a.c", self.holders("x", cwd="build"))
        self.assertEqual([file.stat().st_mtime for file in shared], [0, 0])

    def test_a_folder_that_cannot_be_read_is_reported_unless_it_is_ignored(self):
        for path in ("locked/b.c", "build/locked/b.c"):
            folder = self.write(path, "int x;").parent
            folder.chmod(0)
            self.addCleanup(folder.chmod, 0o700)
        for _ in range(2):
            result = self.wend_obeying_modes("--refs", "x")
            self.assertIn("wend: cannot read the folder locked: Permission denied\n", result.stderr)
        self.assertEqual(self.skipped(), {"locked": "Permission denied"})
        (self.tree / "locked").chmod(0o700)
        result = self.wend_obeying_modes("--refs", "x")
        self.assertEqual((result.stderr, self.skipped()), ("", {}))
        self.assertIn("locked/b.c", result.stdout)


class OddFiles(IndexTest):
    def test_each_skipped_file_has_its_reason(self):
        self.write("d/a.c", "int x;")
        self.write(self.top / "outside/b.c", "int x;")
        self.write("wide.c", "int x;\n".encode("utf-16"))
        self.write("unmarked.c", "int x; /* wide */\n".encode("utf-16-le"))
        self.write("image.c", bytes(range(32)) * 9 + b" x ")
        with open(self.tree / "huge.c", "wb") as huge:
            huge.truncate(129 << 20)
        os.mkfifo(self.tree / "fifo.c")
        links = {"same.c": "d/a.c", "d/up": "..", "loop": "loop", "gone.c": "nowhere"}
        for link, target in {**links, "out": "../outside"}.items():
            (self.tree / link).symlink_to(target)
        self.assertEqual(self.holders("x"), ["d/a.c"])
        expected = {
            "fifo.c": "not a regular file",
            "gone.c": "a dangling link",
            "huge.c": "larger than 128 MB",
            "loop": "a loop of links",
            "out": "a link out of the tree",
            "unmarked.c": "UTF-16 text",
            "wide.c": "UTF-16 text",
        }
        self.assertEqual(self.skipped(), expected)

    def test_what_cannot_be_read_is_tried_again_when_it_can(self):
        locked = [self.write("d/a.c", "int x;").parent, self.write("b.c", "int x;")]
        for path in locked:
            path.chmod(0)
            self.addCleanup(path.chmod, 0o700)
        self.wend_obeying_modes("--index")
        self.assertEqual(self.skipped(), {"b.c": "Permission denied", "d": "Permission denied"})
        for path in locked:
            path.chmod(0o700)
        self.assertEqual(self.holders("x"), ["b.c", "d/a.c"])
        self.assertEqual(self.skipped(), {})

    def test_what_one_run_could_not_read_another_can(self):
        if os.geteuid() != 0:
            self.skipTest("only root can gain the right to read")
        self.write("a.c", "int x;").chmod(0)
        self.wend_obeying_modes("--index")
        self.assertEqual(self.skipped(), {"a.c": "Permission denied"})
        self.assertEqual(self.holders("x"), ["a.c"])

    def test_a_long_scope_is_not_stored_for_each_name_in_it(self):
        members = "".join(f"int a{number};" for number in range(1000))
        self.write("a.c", f"#define {'m' * 2000} {members}\nint @def:x;")
        self.assert_rows(self.rows("--def", "x"), "@def")
        self.assertEqual(self.skipped(), {"a.c": "a name or its scope is longer than 1,000 bytes"})
        self.assertLess(sum(file.stat().st_size for file in self.index_files()), 100_000)

    def test_real_names_that_begin_as_those_of_nameless_things(self):
        self.write("a.c", "struct __anon_vma { int @member:x; };\nint @def:__anon_vma_face;")
        self.assert_rows(self.rows("--def", "__anon_vma_face"), "@def")
        self.assert_has(self.rows("--def", "x"), "@member", scope="__anon_vma")

    def test_a_read_only_tree(self):
        self.write("a.c", "int x;")
        self.tree.chmod(0o500)
        self.addCleanup(self.tree.chmod, 0o700)
        self.assertEqual(self.wend_obeying_modes("--def", "x").stdout, "a.c:1:5:int x;\n")

    def test_any_name_is_a_name(self):
        names = ["--help.c", " lead.py", "#a.sh", "new\nline.c", "tail .c", "a.c~.c", "\udcff.c"]
        for name in names:
            self.write(name, "x() { :; }" if name.endswith("sh") else "x = 1;")
        self.assertEqual(len(self.holders("x")), len(names))
        self.commit_all()
        self.assertEqual(len(self.holders("x")), len(names))

    def test_a_ten_megabyte_line_and_an_empty_file(self):
        self.write("empty.c", b"")
        self.write("long.c", b"int a[] = {" + b"1," * 5_000_000 + b"}; int @def:x;")
        self.assert_rows(self.rows("--def", "x"), "@def")

    def test_lines_that_end_in_cr_alone(self):
        self.write("a.c", b"// old\r#define A 1\rint x;\r")
        self.assertEqual(self.wend("--def", "x").stdout, "a.c:3:5:int x;\n")

    def test_a_language_that_only_ctags_knows(self):
        self.write("-a.ps1", "function @def:Shape { }")
        self.assert_has(self.rows("--def", "Shape"), "@def", role="definition")


class Settings(IndexTest):
    def test_excluded_paths_come_and_go(self):
        self.write("a.c", "int x;")
        self.write("vendor/deep/b.c", "int x;")
        self.assertEqual(self.holders("x"), ["a.c", "vendor/deep/b.c"])
        self.write(".wendrc", "[index]\nexclude = vendor")
        self.assertEqual(self.holders("x"), ["a.c"])

    def test_a_new_extension_rebuilds_the_index(self):
        self.write("a.odd", "int @def:x;")
        self.assert_rows(self.rows("--def", "x"))
        self.write(".wendrc", "[extensions]\n.odd = C")
        self.assert_rows(self.rows("--def", "x"), "@def")

    def test_also_adds_a_folder_once(self):
        self.write("a.c", "int x;")
        self.write(self.top / "sdk/sub/vector", "// -*- C++ -*-\nclass x {};")
        also = ("--also", self.top / "sdk", "--also", self.top / "sdk/sub", "--also", self.top)
        paths = [row["path"] for row in self.rows("--def", "x", *also)]
        self.assertEqual(
            sorted((self.tree / path).resolve() for path in paths),
            [self.top / "sdk/sub/vector", self.tree / "a.c"],
        )
        self.assertEqual(self.holders("x"), ["a.c"])

    def test_an_index_inside_the_tree_is_not_indexed(self):
        self.write("a.c", "int x;")
        for _ in range(2):
            files = self.rows("--files", "c", "--index-dir", "cache")
            self.assertEqual([row["path"] for row in files], ["a.c"])


class HostileTrees(IndexTest):
    def setUp(self):
        super().setUp()
        self.proof = self.top / "ran"
        self.payload = self.write_script("payload", f"#!/bin/sh\ntouch {self.proof}")
        self.write("d/a.c", "int @def:x;")

    def assert_harmless(self, **options):
        self.assert_rows(self.rows("--def", "x", **options), "@def")
        self.assertFalse(self.proof.exists())

    def test_its_ctags_options_are_not_read(self):
        for folder in (".ctags.d", "ctags.d", self.home / ".ctags.d"):
            self.write(f"{folder}/a.ctags", f"--kinds-C=-v\n--languages=-C\n-f {self.proof}")
        self.assert_harmless()

    def test_its_git_configuration_runs_nothing(self):
        self.write(".gitattributes", "* filter=f")
        self.commit_all()
        for key in ("core.fsmonitor", "core.pager", "filter.f.clean", "filter.f.process"):
            self.git("config", key, self.payload)
        self.git("config", "core.worktree", self.home)
        self.assert_harmless()

    def test_its_programs_are_not_found_through_a_relative_path(self):
        for name in ("git", "ctags", "ctags-universal"):
            shutil.copy(self.payload, self.tree / name)
        self.assert_harmless(env={"PATH": ".::" + self.env["PATH"]})

    def test_a_tracked_path_cannot_lead_out_through_a_link(self):
        self.write("e/secret.c", "")
        self.commit_all()
        shutil.rmtree(self.tree / "e")
        self.write(self.top / "private/secret.c", "int x;")
        (self.tree / "e").symlink_to(self.top / "private")
        self.assert_harmless()

    def test_the_index_is_private_and_the_tree_untouched(self):
        before = sorted(self.tree.rglob("*"))
        self.command("sh", "-c", "umask 0; wend --index")
        self.assertEqual(sorted(self.tree.rglob("*")), before)
        for path in (self.index_dir, *self.index_dir.rglob("*")):
            self.assertEqual(stat.S_IMODE(path.stat().st_mode) & 0o077, 0, path)
