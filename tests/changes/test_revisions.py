"""--rev."""

import os

from histories import HistoryTest, Program


class Revisions(HistoryTest):
    def test_the_rows_are_those_of_a_checkout(self):
        program = Program(3)
        commits = []
        for turn in range(4):
            self.save(program)
            self.write(f"only{turn}/x.py", f"def turn{turn}():\n    return turn{turn}()")
            self.git("rm", "-rq", "--ignore-unmatch", f"only{turn - 1}")
            commits.append((self.commit(), program.random.sample(program.functions(), 2)))
            program.edit()
        self.save(program)
        self.write("untracked.c", "int stray(void) { return f1(0); }")
        for turn, (commit, names) in enumerate(commits):
            checkout = f"../checkout{turn}"
            self.git("clone", "-q", ".", checkout)
            self.git("checkout", "-q", commit, cwd=checkout)
            queries = [[flag, name] for name in names for flag in ("-d", "-r", "-c", "--callees")]
            queries += [["-f"], ["-s"], ["-g", r"\(\d*7\)"], ["--unused"], ["--outline", "a.c"]]
            queries += [["--includers", "lib/d.h"], ["-r", f"only{turn}/x.py:1"], [f"only{turn}/"]]
            for query in queries:
                rows = self.rows("--rev", commit, *query)
                self.assertEqual({row.pop("revision") for row in rows} - {commit}, set())
                self.assertEqual(rows, self.rows(*query, cwd=checkout), query)

    def two_commits(self):
        self.write("same.c", "int same;")
        for name in ("old", "new"):
            self.write("a.c", f"int {name};")
            self.commit()

    def names(self, *arguments, **options):
        return sorted(row["name"] for row in self.rows(*arguments, "-s", **options))

    def test_unchanged_files_share_their_entries_until_forgotten(self):
        self.two_commits()
        self.wend("--index")
        self.wend("--rev", "HEAD~", "--index")
        links = [file.stat().st_nlink for file in self.index_dir.glob("*@*/*.segment")]
        self.assertEqual(sorted(links), [1, 2])
        self.wend("--forget")
        self.assertEqual(list(self.index_dir.iterdir()), [])

    def test_later_edits_do_not_reach_it(self):
        self.two_commits()
        self.assertEqual(self.names("--rev", "HEAD~"), ["old", "same"])
        self.write("same.c", "\nlong other;")
        self.assertEqual(self.names(), ["new", "other"])
        self.assertEqual(self.rows("--rev", "HEAD~", "-d", "same")[0]["text"], "int same;")

    def test_a_file_that_git_is_told_not_to_look_at(self):
        self.two_commits()
        self.git("update-index", "--assume-unchanged", "same.c")
        self.write("same.c", "int other;")
        self.assertEqual(self.names("--rev", "HEAD"), ["new", "same"])

    def test_a_tag_and_an_index_that_cannot_be_kept(self):
        self.two_commits()
        self.git("tag", "-am", "release", "v1", "HEAD~")
        nowhere = self.write(self.top / "file", "") / "index"
        self.assertEqual(self.names("--rev", "v1", "--index-dir", str(nowhere)), ["old", "same"])

    def test_it_expires_like_any_index(self):
        self.two_commits()
        self.wend("--rev", "HEAD~", "--index")
        os.utime(next(self.index_dir.glob("*@*")), (1, 1))
        self.wend("--index")
        self.assertEqual(list(self.index_dir.glob("*@*")), [])

    def test_a_partial_clone_is_named(self):
        self.two_commits()
        self.git("config", "uploadpack.allowFilter", "true")
        self.git("clone", "-q", "--filter=blob:none", f"file://{self.tree}", "../partial")
        error = self.wend("--rev", "HEAD~", "-d", "old", cwd="../partial", status=2).stderr
        self.assertIn("partial clone", error)
