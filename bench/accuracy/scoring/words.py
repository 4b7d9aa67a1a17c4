"""Finds the identifiers of a tree without wend, which must not choose its own questions."""

import random
import re
from pathlib import Path
from typing import Iterator

from .wend import Place

SUFFIXES = {".c", ".h", ".cc", ".cpp", ".cxx", ".c++", ".hh", ".hpp", ".hxx"}
TOKEN = re.compile(
    rb"""//[^\n]* | /\*.*?\*/
    | R"(?P<fence>\w*)\(.*?\)(?P=fence)" | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*'
    | \#[ \t]*(?:(?:include|pragma|error|warning)[^\n]* | define[ \t]+\w+)
    | \d[\w.']*
    | (?P<word>[A-Za-z_]\w*)""",
    re.DOTALL | re.VERBOSE,
)
KEYWORDS = set(
    """alignas alignof asm auto bool break case catch char class const const_cast constexpr continue
    decltype default defined delete do double dynamic_cast elif else endif enum explicit extern
    false final float for friend goto if ifdef ifndef inline int long mutable namespace new noexcept
    nullptr operator override private protected public register reinterpret_cast return short signed
    sizeof static static_assert static_cast struct switch template this throw true try typedef
    typeid typename typeof undef union unsigned using virtual void volatile while""".split()
)


def sample_files(tree: Path, most: int, chance: random.Random) -> list[str]:
    files = (file for file in tree.rglob("*") if file.suffix in SUFFIXES)
    paths = sorted(
        str(file.relative_to(tree)) for file in files if file.is_file() and not file.is_symlink()
    )
    return chance.sample(paths, min(most, len(paths)))


def identifiers(tree: Path, paths: list[str]) -> Iterator[tuple[str, Place]]:
    """Those in code: not in comments, strings or the paths of #includes."""
    for path in paths:
        source = (tree / path).read_bytes()
        line, counted = 1, 0
        for token in TOKEN.finditer(source):
            if token["word"] and (name := token["word"].decode()) not in KEYWORDS:
                start = token.start()
                line, counted = line + source.count(b"\n", counted, start), start
                yield name, Place(path, line, start - source.rfind(b"\n", 0, start))


class Reservoir:
    """An even sample of a stream of places, and the length of the stream."""

    def __init__(self, size: int, chance: random.Random) -> None:
        self.size, self.chance, self.seen = size, chance, 0
        self.places: list[Place] = []

    def offer(self, place: Place) -> None:
        self.seen += 1
        if len(self.places) < self.size:
            self.places.append(place)
        elif (slot := int(self.chance.random() * self.seen)) < self.size:
            self.places[slot] = place
