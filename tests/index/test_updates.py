"""An index that is kept up to date is as good as a new one, and old ones go."""

import os
import random
import time

from indexing import CTAGS, IndexTest

DAY_SECONDS = 24 * 60 * 60
STEPS = int(os.environ.get("WEND_TEST_STEPS", 40))


class Updates(IndexTest):
    def change_at_random(self, chance, step):
        files = sorted(self.tree.glob("*/*.*"))
        action = chance.choice(["write", "write", "append", "rename", "swap", "delete", "folder"])
        if action == "write" or len(files) < 2:
            self.write_module(chance.randrange(30), step)
            return
        file, other = chance.sample(files, 2)
        if action == "append":
            file.write_text(file.read_text() + f"#define v{step} shared\n")
        elif action == "rename":
            file.rename(other.with_name(f"r{step}" + chance.choice([".c", ".h", ".py", ".txt"])))
        elif action == "swap":
            file.rename(self.top / "aside")
            other.rename(file)
            (self.top / "aside").rename(other)
        elif action == "delete":
            file.unlink()
        elif not (self.tree / f"m{step}").exists():
            file.parent.rename(self.tree / f"m{step}")

    def test_random_changes_give_the_answers_of_a_fresh_index(self):
        chance = random.Random(1)
        for number in range(15):
            self.write_module(number)
        for step in range(STEPS):
            if step == STEPS // 2:
                self.commit_all()
            for _ in range(chance.randint(1, 3)):
                self.change_at_random(chance, step)
            self.wend("--index")
            if step % 3 == 0:
                self.assertEqual(self.answers("--no-update"), self.clean_answers(), step)
            self.assertLessEqual(len(self.index_files("*.segment")), 4)

    def test_an_edit_that_keeps_size_and_mtime_is_seen(self):
        file = self.write("a.c", "int old;")
        before = file.stat()
        self.assertEqual(self.holders("old"), ["a.c"])
        self.write("a.c", "int @def:new;")
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
        self.assert_rows(self.rows("--no-update", "--def", "new"))
        self.assert_rows(self.rows("--def", "new"), "@def")

    def test_only_what_changed_is_indexed(self):
        for number in range(10):
            self.write_module(number)
        self.wend("--index", "--jobs=1")
        (first,) = self.index_files("*.segment")
        self.wend("--index", env={"WEND_CTAGS": "/nonexistent"})
        self.write_module(3, 1)
        self.wend("--index")
        (second,) = set(self.index_files("*.segment")) - {first}
        self.assertTrue(first.exists())
        self.assertNotIn(b"f4.c", second.read_bytes())

    def test_jobs_limits_the_workers_and_they_last(self):
        for number in range(40):
            self.write_module(number)
        log = self.top / "log"
        ctags = self.write_script("ctags", f'#!/bin/sh\necho "$*" >>{log}\nexec {CTAGS} "$@"')
        self.wend("--index", "--jobs=1", env={"WEND_CTAGS": ctags})
        self.assertEqual(log.read_text().count("--filter=yes"), 1)

    def test_many_workers_leave_no_large_file_out(self):
        for number in range(64):
            self.write(f"{number}.c", "int x;" + " " * (1 << 20) * (number % 8 == 0))
        self.assertEqual(len(self.holders("x", "--jobs=32")), 64)


class Expiry(IndexTest):
    def index_trees(self, **days_unused):
        for name, days in days_unused.items():
            self.write(f"{name}/a.c", "int x;")
            self.wend("--index", "--root", name)
        for name, days in days_unused.items():
            (folder,) = self.index_dir.glob(name + "-*")
            os.utime(folder, (time.time() - days * DAY_SECONDS,) * 2)

    def kept(self):
        return sorted(folder.name.split("-")[0] for folder in self.index_dir.iterdir())

    def test_by_age_since_the_last_use(self):
        self.index_trees(old=100, used=100, recent=10)
        (self.index_dir / "other").mkdir()
        os.utime(self.index_dir / "other", (0, 0))
        self.wend("--no-update", "--def", "x", cwd="used")
        self.wend("--index", cwd="recent")
        self.assertEqual(self.kept(), ["other", "recent", "used"])

    def test_by_total_size_longest_unused_first(self):
        self.index_trees(first=3, second=2, third=1)
        for folder in self.index_dir.iterdir():
            used = folder.stat().st_mtime
            (folder / "ballast").write_bytes(bytes(400_000))
            os.utime(folder, (used, used))
        self.write(self.home / ".config/wend/wendrc", "[index]\ncache-megabytes = 1")
        self.wend("--index", cwd="first")
        self.assertEqual(self.kept(), ["first", "third"])
