"""Asks wend about one tree, through its command line."""

import argparse
import contextlib
import json
import os
import shlex
import subprocess
import tempfile
from pathlib import Path
from typing import Iterator, NamedTuple

INDEX_SECONDS = 3600


class Place(NamedTuple):
    path: str
    line: int
    col: int

    def __str__(self) -> str:
        return f"{self.path}:{self.line}:{self.col}"


class Row(NamedTuple):
    path: str
    line: int
    col: int
    sure: bool
    kind: str
    name: str

    @property
    def place(self) -> Place:
        return Place(self.path, self.line, self.col)


class Failure(Exception):
    """A crash, a timeout, or output that is not rows."""


def parse_row(line: bytes) -> Row:
    row = json.loads(line)
    place = os.path.normpath(row["path"]), int(row["line"]), int(row["col"])
    return Row(*place, row["match"] == "sure", row.get("kind", ""), row.get("name", ""))


class Wend:
    def __init__(self, tree: Path, command: list[str], timeout: float) -> None:
        self.tree, self.command, self.timeout = tree, command, timeout

    def run(self, words: list[str], timeout: float) -> bytes:
        try:
            child = subprocess.run(
                [*self.command, *words],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=timeout,
            )
        except subprocess.TimeoutExpired:
            raise Failure(f"{shlex.join(words)}: no answer in {timeout:g} s") from None
        if child.returncode not in (0, 1):
            message = child.stderr.decode(errors="replace").strip()[:200]
            raise Failure(f"{shlex.join(words)}: status {child.returncode}: {message}")
        return child.stdout

    def ask(self, query: str, target: object) -> list[Row]:
        output = self.run(["--no-update", "--format=json", f"--{query}", str(target)], self.timeout)
        try:
            return [parse_row(line) for line in output.splitlines()]
        except (ValueError, KeyError, TypeError) as error:
            raise Failure(f"--{query} {target}: bad row: {error!r}") from None

    def raw_line(self, path: str, line: int) -> bytes:
        try:
            return (self.tree / path).read_bytes().split(b"\n")[line - 1]
        except (OSError, IndexError):
            return b"(no such line)"

    def source_line(self, path: str, line: int) -> str:
        return " ".join(self.raw_line(path, line).decode(errors="replace").split())[:110]


def add_wend_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--wend", default=str(Path(__file__).resolve().parents[3] / "build/wend"), metavar="PATH")
    add("--options", default="", metavar="TEXT", help="more for wend: --options='--jobs 1'")
    add(
        "--index-dir",
        type=Path,
        metavar="DIR",
        help="keep the index there for the next run",
    )
    add("--timeout", type=float, default=30, metavar="SECONDS", help="for one query (default 30)")


@contextlib.contextmanager
def indexed(tree: Path, options: argparse.Namespace) -> Iterator[Wend]:
    """The index is new unless --index-dir says otherwise, so that no other build's is scored."""
    with tempfile.TemporaryDirectory() as scratch:
        index = Path(options.index_dir or scratch).resolve()
        where = ["--root", str(tree), "-C", str(tree), "--index-dir", str(index)]
        wend = Wend(tree, [options.wend, *where, *shlex.split(options.options)], options.timeout)
        wend.run(["--index"], INDEX_SECONDS)
        yield wend
