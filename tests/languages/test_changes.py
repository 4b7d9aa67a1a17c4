"""--changed, --log, --type and --members in the languages that have types."""

from support.entities import EntityTest

# From one commit to the next, each `old` becomes `new`.
SOURCES = {
    "a.go": """
        package a
        type Item struct{ name string }
        func (i Item) Put() Item {
            return old
        }
        func Same() {}
        """,
    "a.rs": """
        #[derive(old)]
        struct Item { name: u8 }
        impl Item {
            #[old]
            fn put(&self) -> Item {}
            fn same() {}
        }
        """,
    "a.py": """
        class Item:
            name = 1
            @route(
                old)
            def put(self) -> "Item": pass
            def same(self): pass
        """,
    "Item.java": """
        class Item {
            int name;
            @Route(old)
            Item put() {}
            void same() {}
        }
        """,
    "a.ts": """
        type Size =
            | "small"
            | "old";
        class Item {
            name = 1;
            @Route(old)
            put(): Item {}
            same() {}
        }
        """,
}
METHODS = ["a.go:3", "a.rs:5", "a.py:5", "Item.java:4", "a.ts:7"]


class Changes(EntityTest):
    def setUp(self):
        super().setUp()
        self.git("init", "-q")
        for word in ("old", "new"):
            for path, text in SOURCES.items():
                self.write(path, text.replace("old", word))
            self.git("add", ".")
            self.git("commit", "-qm", word)

    def test_a_definition_changes_with_its_attributes_and_its_last_line(self):
        rows = self.rows("--changed", "HEAD^!")
        self.assertEqual(
            sorted(f"{row['path']}:{row['line']}" for row in rows),
            sorted([*METHODS, "a.rs:2", "a.ts:1"]),
        )
        self.assertEqual({row["change"] for row in rows}, {"changed"})
        for place in METHODS:
            subjects = [row["subject"] for row in self.rows("--log", place)]
            self.assertEqual(subjects, ["new", "old"], place)

    def test_the_type_of_a_result_and_its_members(self):
        for path in SOURCES:
            target = "Put" if path == "a.go" else "put"
            own = [row for row in self.rows("--type", target) if row["path"] == path]
            self.assertEqual([row["name"] for row in own], ["Item"], path)
            members = self.rows("--members", f"{path}:{own[0]['line']}")
            self.assertEqual([row["name"] for row in members][:2], ["name", target], path)


class Shapes(EntityTest):
    def test_the_type_of_a_literal_is_written_as_its_language_does(self):
        self.write("a.go", 'package a\nvar a, b, c = 1.5, "x", true')
        self.write("a.py", 'a = 1.5\nb = "x"\nc = True')
        self.write("a.ts", 'const a = 1.5, b = "x", c = true;')
        self.write("a.rs", 'fn f() { let @a:a = 1.5f32; let @b:b = "x"; let @c:c = true; }')
        types = {name: sorted(row["type"] for row in self.rows("--def", name)) for name in "abc"}
        self.assertEqual(types["a"], ["float", "float64", "number"])
        self.assertEqual(types["b"], ["str", "string", "string"])
        self.assertEqual(types["c"], ["bool", "bool", "boolean"])
        in_rust = [self.rows("--def", f"@{name}")[0].get("type") for name in "abc"]
        self.assertEqual(in_rust, [None, "&str", "bool"])

    def test_a_constructor_is_not_inherited(self):
        self.write("A.java", "class A { A() {} int @n:n; }\nclass B extends A { @b:B() {} }")
        self.assert_rows(self.rows("--members", "A.java:2"), "@b", "@n")
