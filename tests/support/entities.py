"""Tests in which each marker names one entity, and stands at all of its occurrences."""

from support import WendTest, place_of


class EntityTest(WendTest):
    def setUp(self):
        super().setUp()
        self.write(".wendrc", "")

    def assert_entities(self):
        """From its first and its last place, an entity's sure references are exactly its places."""
        for marker, places in self.markers.items():
            rows = self.rows("--refs", places[0])
            sure = [place_of(row) for row in rows if row["match"] == "sure"]
            self.assertEqual(sorted(sure), sorted(places), marker)
            found = self.rows("--no-update", "--def", places[-1])
            self.assertIn(place_of(found[0]) if found else None, places, marker)

    def matches(self, place):
        return [row["match"] for row in self.rows("--def", place)]

    def summary(self, name, *fields):
        """These fields of each occurrence of a name, joined by spaces."""
        rows = self.rows("--refs", name)
        return [" ".join(str(row.get(field) or "-") for field in fields) for row in rows]
