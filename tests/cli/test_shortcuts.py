"""Each shortcut gives what the plain way does."""

import random
import re
import shutil

from support import SOURCE_ROOT, WendTest, place_of

SEED = 3


class Shortcuts(WendTest):
    """The grep format needs only places, and takes shortcuts to them. JSON takes none."""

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


class MemberShortcuts(WendTest):
    """Words that cannot be members are ruled out by their text, unless mentions are wanted too."""

    HEADER = """
        struct box { int other; int size; };
        #define SELECT(p, m) ((p)->m)
        #define PASS(m, p) SELECT(p, m)
        #define AT(m) offsetof(struct box, m)
        #define AT_1(m) AT(m)
        #define PASTED(m) AT_##1(m)
        #define CHOOSE(n) AT_##n
        #define CHOSEN(m) CHOOSE(1)(m)
        #define APPLY(f, m) f(m)
        #define CALL(f, list) f list
        #define RENAMED AT
        #define RING(m) ROUND(m)
        #define ROUND(m) (RING(m) + AT(m))
        #define PLAIN(a, b) ((void)(a), use(b))
    """
    USES = [
        "b -> size",
        "( * b ) . size",
        "SELECT ( b , size )",
        "SELECT ( use ( b , ')' ) ? b : b , size )",
        "PASS ( size , b )",
        "PLAIN ( b , size )",
        "PLAIN ( b , AT ( size ) )",
        "PASTED ( size )",
        "CHOSEN ( size )",
        "APPLY ( AT , size )",
        "CALL ( AT , ( size ) )",
        "RENAMED ( size )",
        "RING ( size )",
        "offsetof ( struct box , size )",
        "use ( ( size ) , 1 + size )",
        "sizeof ( size ) + sizeof ( AT ( size ) )",
        "( struct box ) { . size = size }",
    ]
    GAPS = [" "] * 8 + ["\n", "\r\n", " /* f(; */ ", " // a;\n", "\n#if 1\n#endif\n", " \\\n"]

    def assert_same_uses(self, target):
        rows = self.rows("--refs", "--mentions", target)
        slow = [row for row in rows if row["role"] != "mention"]
        self.assertEqual(self.rows("--refs", target), slow, target)
        return slow

    def test_uses_in_any_layout(self):
        chance = random.Random(SEED)
        self.write("box.h", self.HEADER)
        lines = ['#include "box.h"']
        for number, use in enumerate(self.USES * 20):
            spread = "".join(word + chance.choice(self.GAPS) for word in use.split())
            local = chance.choice(["", ", int size"])
            lines.append(f"int f{number}(struct box *b{local}) {{ return {spread}; }}")
        self.write("uses.c", "\n".join(lines).encode())
        self.assertGreater(len(self.assert_same_uses("box.size")), len(self.USES) * 10)

    def test_members_that_stand_alone(self):
        self.write("box.h", self.HEADER + "    #define LAST @use:size\n")
        self.write("cxx.c", '#include "box.h"\nstruct big : box { int f() { return @use:size; } };')
        self.write(
            "host.cc", '#include "box.h"\nstruct host : box { int f() {\n#include "in.inc"\n} };'
        )
        self.write("in.inc", "return @use:size;")
        self.write("local.h", "int f(void) { union { int @word:word; }; return @word:word; }")
        self.assert_has(self.assert_same_uses("box.size"), "@use")
        self.assert_has(self.assert_same_uses("@word"), "@word")


class DerivedShortcuts(WendTest):
    """--derived passes over most of the files that hold a name. --bases reads each class."""

    FORMS = [
        "struct @class:{new} : {old} {{}};",
        "class @class:{new} : Other,\n    public ::{old} {{}};",
        "typedef {old} {new}_t;\nstruct @class:{new} : {new}_t {{}};",
        "using {new}_t = {old};\ntemplate <typename T> struct @class:{new} : {new}_t {{}};",
        "void make_{new}() {{ struct @class:{new}_local : {old} {{}}; }}\nstruct {new} {{}};",
        "template <typename {old}, int n> struct @class:{new}_of {{}};\nstruct {new} {{}};",
    ]

    def test_derived_classes_are_those_with_that_base(self):
        chance = random.Random(SEED)
        names = ["Root"]
        self.write("Root.hh", "struct Root {};\nstruct Other {};")
        for number, form in enumerate(self.FORMS * 3):
            old, new = chance.choice(names[:4]), f"Class{number}"
            head = f'#include "{old}.hh" // below Root, which so many files name that threads start'
            self.write(f"{new}.hh", head + "\n" + form.format(old=old, new=new))
            names.append(new)
        bases = {
            place: [row["name"] for row in self.rows("--bases", place)]
            for place in self.places("@class")
        }
        self.assertEqual(sum(map(bool, bases.values())), 15)
        for name in names[:4]:
            found = {place_of(row) for row in self.rows("--derived", name)}
            self.assertEqual(found, {place for place in bases if name in bases[place]}, name)
