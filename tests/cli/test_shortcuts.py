"""The grep format needs only places, and takes shortcuts to them. JSON takes none."""

import random
import re
import shutil

from support import SOURCE_ROOT, WendTest, place_of

SEED = 3


class Shortcuts(WendTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(SOURCE_ROOT / "src", self.tree / "src")
        self.write(".wendrc", "")
        self.wend("--index")
        text = "".join(file.read_text() for file in sorted(self.tree.rglob("*.[ch]")))
        self.names = sorted(set(re.findall(r"\b[A-Za-z_]\w+(?=[(;=,])", text)))

    def assert_same_places(self, flag, count):
        found = 0
        for name in random.Random(SEED).sample(self.names, count):
            lines = self.wend("--no-update", "--format=grep", flag, name, status=(0, 1)).stdout
            places = re.findall(r"^[^:\n]+:\d+:\d+", lines, re.MULTILINE)
            first_on_line = {}
            for row in self.rows("--no-update", flag, name):
                first_on_line.setdefault((row["path"], row["line"]), place_of(row))
            self.assertEqual(places, list(first_on_line.values()), name)
            found += bool(places)
        self.assertGreater(found, count // 2)

    def test_definitions_from_tags_alone(self):
        self.assert_same_places("--def", 80)

    def test_references_at_a_glance(self):
        self.assert_same_places("--refs", 20)
