"""After any fault the next answer is a clean index's, and nothing is left behind."""

import fcntl
import os
import random
import shutil
import subprocess
import time
import unittest
from pathlib import Path

from indexing import CTAGS, IndexTest
from support import IS_PORTABLE, TIMEOUT_SECONDS, WEND

FILES = 30
KILLS = int(os.environ.get("WEND_TEST_KILLS", 30))


class FaultTest(IndexTest):
    def setUp(self):
        super().setUp()
        for number in range(FILES):
            self.write_module(number)

    def start(self, *arguments):
        return subprocess.Popen(
            [WEND, *arguments],
            cwd=self.tree,
            env=self.env,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )

    def own_processes(self):
        """Those that have this test's home in their environment."""
        found = []
        for environment in Path("/proc").glob("[0-9]*/environ"):
            try:
                if f"HOME={self.home}\0".encode() in environment.read_bytes():
                    found.append(environment.parent.name)
            except OSError:
                pass
        return found

    def assert_nothing_left(self):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while self.own_processes():
            self.assertLess(time.monotonic(), deadline)
        # ThreadSanitizer makes a file of its own at start-up, which a kill can strand.
        left = [path for path in self.tmp.iterdir() if not path.name.startswith("tsan.")]
        self.assertEqual(left, [])
        self.assertEqual(self.index_files("*.new"), [])
        segments = len(self.index_files("*.segment"))
        self.assertIn(f" in {segments} segment", self.wend("--status").stdout)


class Interruptions(FaultTest):
    def test_killed_at_any_moment_of_a_build_an_update_or_a_merge(self):
        chance = random.Random(1)
        began = time.monotonic()
        self.wend("--index")
        seconds = time.monotonic() - began
        for kill in range(KILLS):
            if kill % 4 == 0:
                self.wend("--forget")
            for number in chance.sample(range(FILES), chance.choice([1, 12])):
                self.write_module(number, kill)
            with self.start("--index") as victim:
                time.sleep(chance.uniform(0, seconds))
                victim.kill()
            self.assertEqual(self.answers(), self.clean_answers(), kill)
            self.assert_nothing_left()

    def test_files_that_change_and_vanish_while_they_are_read(self):
        chance = random.Random(3)
        for version in range(8):
            with self.start("--refs", "shared") as reader:
                while reader.poll() is None:
                    number = chance.randrange(FILES)
                    file = self.tree / f"d{number % 5}/f{number}.c"
                    self.write_module(number, version)
                    if chance.random() < 0.3:
                        os.truncate(file, chance.randrange(200))
                    elif chance.random() < 0.3:
                        file.unlink()
                    elif chance.random() < 0.1:
                        shutil.rmtree(file.parent)
            self.assertIn(reader.returncode, (0, 1))
            self.assertEqual(self.answers(), self.clean_answers(), version)
        self.assert_nothing_left()

    def test_eight_at_once(self):
        for version in range(3):
            for number in range(0, FILES, version + 1):
                self.write_module(number, version)
            crowd = [self.start("--symbols", "v") for _ in range(8)]
            outputs = [wend.communicate(timeout=TIMEOUT_SECONDS)[0] for wend in crowd]
            self.assertEqual(outputs, [self.clean_answers()[0]] * 8)
        self.assert_nothing_left()

    def test_a_stopped_wend_does_not_hold_up_others(self):
        self.wend("--index")
        self.write("new.c", "int @def:x;")
        (lock,) = self.index_files("update.lock")
        with lock.open("w") as held:
            fcntl.flock(held, fcntl.LOCK_EX)
            os.utime(lock, (time.time() - 60,) * 2)
            self.assert_rows(self.rows("--def", "x"), "@def")

    def test_forgotten_while_it_builds(self):
        expected = self.clean_answers()
        for _ in range(5):
            with self.start("--symbols", "v") as builder:
                self.wend("--forget")
                self.assertEqual(builder.communicate(timeout=TIMEOUT_SECONDS)[0], expected[0])
            self.wend("--forget")
        self.assertEqual(self.answers(), expected)


class Damage(FaultTest):
    def assert_mended(self, spoil, pattern, rounds):
        chance = random.Random(2)
        expected = self.answers()
        for turn in range(rounds):
            spoil(chance, chance.choice(self.index_files(pattern)))
            result = self.wend("--symbols", "v", *["--no-update"] * (turn % 2))
            self.assertEqual(result.stdout, expected[0])
            self.assertLessEqual(result.stderr.count("rebuilding the index"), 1)
        self.assertEqual(self.answers("--no-update"), expected)
        self.assert_nothing_left()

    def test_flipped_bits(self):
        def flip(chance, file):
            data = bytearray(file.read_bytes())
            data[chance.randrange(len(data))] ^= 1 << chance.randrange(8)
            file.write_bytes(data)

        self.assert_mended(flip, "*.segment", 10)
        self.assert_mended(flip, "manifest", 4)

    def test_truncated_files(self):
        def truncate(chance, file):
            os.truncate(file, chance.choice([0, chance.randrange(file.stat().st_size)]))

        self.assert_mended(truncate, "*.segment", 4)
        self.assert_mended(truncate, "manifest", 4)

    def test_a_missing_segment_is_reported_once(self):
        self.wend("--index")
        self.index_files("*.segment")[0].unlink()
        self.assertIn("rebuilding the index", self.wend("--def", "shared").stderr)
        self.assertEqual(self.wend("--def", "shared").stderr, "")


class NoRoom(FaultTest):
    def test_an_unwritable_cache(self):
        expected = self.answers()[0]
        self.write_module(0)
        (folder,) = self.index_dir.iterdir()
        folder.chmod(0o500)
        self.addCleanup(folder.chmod, 0o700)
        result = self.wend_obeying_modes("--symbols", "v")
        self.assertEqual(result.stdout, expected)
        self.assertIn("Permission denied", result.stderr)
        self.assertIn("cannot keep", self.wend_obeying_modes("--index", status=2).stderr)

    def test_a_cache_that_cannot_exist(self):
        self.assertEqual(self.answers("--index-dir", "/dev/null/wend"), self.clean_answers())

    def test_a_full_disk(self):
        self.index_dir.mkdir(parents=True)
        on_small_disk = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
        mount = f"mount -t tmpfs -o size=16k tmpfs {self.index_dir}"
        if self.command(*on_small_disk, mount, status=None).returncode != 0:
            self.skipTest("cannot mount a small disk")
        script = f"""{mount}; wend --jobs=1 --symbols v; wend --jobs=1 --index; echo status $? >&2
            find {self.index_dir} -size +0 -type f >&2; mount -o remount,size=9m {self.index_dir}
            wend --index 2>/dev/null && wend --no-update --symbols v"""
        result = self.command(*on_small_disk, script)
        self.assertEqual(result.stdout, self.clean_answers()[0] * 2)
        self.assertRegex(result.stderr, r"No space left on device\nstatus 2\n$")


class BadCtags(FaultTest):
    def ctags_that(self, misdeed):
        """The environment for a ctags that does this on meeting `poison`, and otherwise works."""
        script = f"""
            #!/bin/sh
            case "$*" in *--filter*) ;; *) exec {CTAGS} "$@" ;; esac
            while read -r line; do
                case $line in --*) language=$line; continue ;; esac
                if grep -q poison "$line"; then {misdeed}; fi
                printf '%s\\n' "$language" "$line" | {CTAGS} "$@"
            done
            """
        return {"WEND_CTAGS": self.write_script("ctags", script), "WEND_CTAGS_SECONDS": "2"}

    def assert_spoils_one_file(self, misdeed, reason):
        self.wend("--index")
        self.write("bad.c", "int @bad:poison;")
        self.write("good.c", "int @good:remedy;")
        env = self.ctags_that(misdeed)
        self.assert_rows(self.rows("--jobs=1", "--def", "remedy", env=env), "@good")
        self.assertEqual(self.skipped(), {"bad.c": "no definitions: " + reason})
        self.assertEqual(self.holders("poison", "--no-update"), ["bad.c"])
        self.assert_rows(self.rows("--def", "poison"), "@bad")
        self.assertEqual(self.skipped(), {})
        self.assert_nothing_left()

    def test_crashes(self):
        self.assert_spoils_one_file('touch "$TMPDIR/tags.left"; kill -9 $$', "ctags failed")

    def test_hangs(self):
        self.assert_spoils_one_file("sleep 600", "ctags took too long")

    @unittest.skipIf(IS_PORTABLE, "only Linux ends a child with its parent")
    def test_a_hung_one_does_not_outlive_a_killed_wend(self):
        self.write("bad.c", "int poison;")
        self.env.update(self.ctags_that(f"touch {self.top}/hung; sleep 600"))
        with self.start("--index") as victim:
            while not (self.top / "hung").exists():
                self.assertIsNone(victim.poll())
            victim.kill()
        self.wend("--index", env={"WEND_CTAGS": CTAGS})
        self.assert_nothing_left()

    def test_a_slow_crash_is_not_repeated_at_each_check(self):
        self.wend("--index")
        self.write("bad.c", "int poison;")
        env = self.ctags_that(f"ulimit -d >>{self.top}/limits; sleep 0.3; kill -9 $$")
        for _ in range(2):
            self.wend("--index", env=env)
        limits = (self.top / "limits").read_text().split()
        self.assertEqual(len(limits), 2)
        if not IS_PORTABLE:
            self.assertEqual(limits, [str(1 << 20)] * 2)
        self.assertEqual(self.skipped(), {"bad.c": "no definitions: ctags failed"})

    def test_prints_nonsense(self):
        self.assert_spoils_one_file("echo nonsense", "ctags failed")

    def test_prints_without_end(self):
        self.assert_spoils_one_file("yes", "too large for ctags")

    def test_crashes_once(self):
        self.wend("--index")
        self.write("bad.c", "int @bad:poison;")
        env = self.ctags_that(f"mkdir {self.top}/crashed && kill -9 $$")
        self.assert_rows(self.rows("--def", "poison", env=env), "@bad")
        self.assertTrue((self.top / "crashed").exists())

    def test_never_works(self):
        script = f'#!/bin/sh\ncase "$*" in *--filter*) exit 1 ;; esac\nexec {CTAGS} "$@"'
        env = {"WEND_CTAGS": self.write_script("ctags", script)}
        self.assertIn("fails on a line of C", self.wend("--index", env=env, status=2).stderr)
        self.assertEqual(self.answers(), self.clean_answers())

    def test_is_missing_or_another_program(self):
        only_here = {"PATH": str(self.top)}
        message = self.wend("--index", env=only_here, status=2).stderr
        self.assertRegex(message, "cannot find ctags: install the package universal-ctags")
        self.write_script("ctags", "#!/bin/sh\necho Exuberant Ctags 5.8")
        message = self.wend("--index", env=only_here, status=2).stderr
        self.assertRegex(message, "ctags is not a working Universal Ctags: install")
