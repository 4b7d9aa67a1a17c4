"""On real code, wend's own: each sure reference of an entity resolves back to it, and each use
from which --def leads to a definition is among that definition's references."""

import random
import re
import shutil

from support import SOURCE_ROOT, WendTest, place_of

SEED = 20
ENTITIES = 25
ROWS_PER_ENTITY = 4


def is_spelled(row):
    """A name that only a macro's body spells has its row at the use of the macro."""
    return row["text"].encode()[row["col"] - 1:].startswith(row["name"].encode())


class RoundTrip(WendTest):
    def definitions(self, place):
        return sorted(map(place_of, self.rows("--no-update", "--def", place)))

    def test_sure_references_resolve_back(self):
        shutil.copytree(SOURCE_ROOT / "src", self.tree / "src")
        self.write(".wendrc", "")
        self.wend("--index")
        chance = random.Random(SEED)
        files = sorted(self.tree.rglob("*.c"))
        checked = 0
        while checked < ENTITIES:
            file = chance.choice(files)
            number, line = chance.choice(list(enumerate(file.read_bytes().split(b"\n"), 1)))
            words = list(re.finditer(rb"[A-Za-z_]\w*", line))
            if not words or re.match(rb"\s*(#|/?\*)", line) or re.search(rb'/\*|"', line):
                continue
            place = f"{file.relative_to(self.tree)}:{number}:{chance.choice(words).start() + 1}"
            found = self.rows("--no-update", "--def", place)
            if not found or found[0]["kind"] == "file":
                continue
            checked += 1
            for definition in filter(is_spelled, found[:ROWS_PER_ENTITY]):
                uses = self.rows("--no-update", "--refs", place_of(definition))
                self.assertIn(place, map(place_of, uses), place_of(definition))
            if found[0]["match"] != "sure":
                continue
            rows = self.rows("--no-update", "--refs", place)
            sure = [place_of(row) for row in rows if row["match"] == "sure" and is_spelled(row)]
            self.assertIn(place, sure)
            for other in chance.sample(sure, min(len(sure), ROWS_PER_ENTITY)):
                self.assertEqual(self.definitions(other), sorted(map(place_of, found)), other)
