"""What the end-to-end tests share: a source tree of their own, and wend run inside it.

    from support import WendTest

    class Definitions(WendTest):
        def test_finds_a_function(self):
            self.write("a.c", "int @def:twice(int n);\nint four(void) { return @call:twice(2); }")
            self.assert_rows(self.rows("--def", "@call"), "@def", role="declaration")

In a file, `@name:` marks the next byte and is not written. A marker may stand at several places:
as an argument it is the first one's `PATH:LINE:COL`, and in a check it means them all.
"""

import json
import os
import re
import shutil
import subprocess
import tempfile
import textwrap
import unittest
from pathlib import Path

SOURCE_ROOT = Path(__file__).resolve().parents[2]
WEND = os.path.abspath(os.environ.get("WEND", SOURCE_ROOT / "build" / "wend"))
CONFIG_H = Path(WEND).with_name("config.h")
IS_PORTABLE = CONFIG_H.exists() and "#define HAVE_LINUX" not in CONFIG_H.read_text()
IS_SANITIZED = any(name in Path(WEND).read_bytes() for name in (b"__asan_init", b"__tsan_init"))
TIMEOUT_SECONDS = 60
MARKER = re.compile(rb"@([a-z][a-z0-9_]*):")
INHERITED = ("ASAN_OPTIONS", "UBSAN_OPTIONS", "TSAN_OPTIONS", "LSAN_OPTIONS")


def place_of(row):
    """A JSON row's `PATH:LINE:COL`."""
    return f"{row['path']}:{row['line']}:{row['col']}"


class WendTest(unittest.TestCase):
    """Each test has an empty `tree`, and its own `home`, `index_dir`, `tmp` and `env`."""

    maxDiff = None

    def setUp(self):
        self.top = Path(tempfile.mkdtemp(prefix="wend-test-")).resolve()
        self.addCleanup(shutil.rmtree, self.top, ignore_errors=True)
        self.tree, self.home, self.tmp = (self.top / name for name in ("tree", "home", "tmp"))
        for folder in (self.tree, self.home, self.tmp):
            folder.mkdir()
        self.index_dir = self.home / ".cache" / "wend"
        self.markers = {}
        self.env = {name: os.environ[name] for name in INHERITED if name in os.environ}
        self.env.update(
            PATH=os.path.dirname(WEND) + os.pathsep + os.environ["PATH"],
            HOME=str(self.home),
            TMPDIR=str(self.tmp),
            XDG_CACHE_HOME=str(self.home / ".cache"),
            XDG_CONFIG_HOME=str(self.home / ".config"),
            XDG_STATE_HOME=str(self.home / ".local" / "state"),
            LANG="C.UTF-8",
            GIT_CONFIG_NOSYSTEM="1",
            GIT_AUTHOR_NAME="Test",
            GIT_AUTHOR_EMAIL="test@example.invalid",
            GIT_COMMITTER_NAME="Test",
            GIT_COMMITTER_EMAIL="test@example.invalid",
        )

    def write(self, path, contents):
        """Write a file, relative to the tree unless `path` is absolute, and return its Path.

        Text loses its common indentation and a first empty line, and gains a last newline. Bytes
        are written as they are. Markers count in both.
        """
        if isinstance(contents, str):
            text = textwrap.dedent(contents).removeprefix("\n")
            contents = (text if text.endswith("\n") else text + "\n").encode()
        for places in self.markers.values():
            places[:] = [place for place in places if place.rsplit(":", 2)[0] != str(path)]
        parts = MARKER.split(contents)
        data = parts[0]
        for name, following in zip(parts[1::2], parts[2::2]):
            line, column = data.count(b"\n") + 1, len(data) - data.rfind(b"\n")
            self.markers.setdefault("@" + name.decode(), []).append(f"{path}:{line}:{column}")
            data += following
        file = self.tree / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)
        return file

    def places(self, *markers):
        """Every `PATH:LINE:COL` of these markers. A word that is no marker stands for itself."""
        return [
            place
            for word in markers
            for place in (self.markers[word] if word.startswith("@") else [word])
        ]

    def command(self, *words, status=0, cwd=None, env=None, stdin=b""):
        """Run any program in the tree, and return its CompletedProcess with text output.

        `status` is the exit status expected, a tuple of them, or None for any. `env` adds to the
        environment, and a value of None removes from it.
        """
        merged = {**self.env, **(env or {})}
        result = subprocess.run(
            words,
            cwd=self.tree / (cwd or ""),
            env={name: value for name, value in merged.items() if value is not None},
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            timeout=TIMEOUT_SECONDS,
        )
        result.stdout = result.stdout.decode(errors="surrogateescape")
        result.stderr = result.stderr.decode(errors="surrogateescape")
        self.assertNotRegex(result.stderr, r"Sanitizer|runtime error:")
        if status is not None:
            expected = status if isinstance(status, tuple) else (status,)
            self.assertIn(result.returncode, expected, f"{words}: {result.stderr}")
        return result

    def wend(self, *arguments, **options):
        """Run wend, with markers for arguments and the options of command()."""
        words = (self.markers[word][0] if word in self.markers else word for word in arguments)
        return self.command(WEND, *words, **options)

    def rows(self, *arguments, status=(0, 1), **options):
        """The rows of `wend --format=json`, as dictionaries."""
        output = self.wend("--format=json", *arguments, status=status, **options).stdout
        return [json.loads(line) for line in output.split("\n") if line]

    def git(self, *arguments, **options):
        return self.command("git", "-c", "init.defaultBranch=main", *arguments, **options)

    def assert_has(self, rows, *markers, **fields):
        """These places are among the rows, with these fields. `in_` stands for `in`."""
        by_place = {place_of(row): row for row in rows}
        for place in self.places(*markers):
            self.assertIn(place, list(by_place))
            for field, value in fields.items():
                self.assertEqual(by_place[place].get(field.rstrip("_")) or "", value, place)

    def assert_rows(self, rows, *markers, **fields):
        """The rows are exactly these places, in any order, with these fields."""
        self.assertEqual(sorted(map(place_of, rows)), sorted(self.places(*markers)))
        self.assert_has(rows, *markers, **fields)

    def assert_order(self, rows, *markers):
        """The rows begin with these places, in this order."""
        places = self.places(*markers)
        self.assertEqual([place_of(row) for row in rows[: len(places)]], places)
