"""Files as they come give true lines and columns, for every kind of query."""

from support import WendTest

SOURCE = b"""#define TWICE(x) \\
    ((x) + (x))
/* total */ struct @tag:box { int @def:total; };
// a comment that goes on \\
total
int @sum:sum(struct box *b) { b->@write:total = 1; return @call:TWICE(b->@use:total); }
"""


class Files(WendTest):
    def check(self, contents, name="a.c", lead=b""):
        file = self.write(name, contents)
        file.write_bytes(lead + file.read_bytes())
        self.assert_rows(self.rows("--def", "--", "@use"), "@def", scope="box")
        for target in ("total", "box.total"):
            rows = self.rows("--refs", target)
            self.assert_rows(rows, "@def", "@write", "@use", match="sure")
            self.assert_has(rows, "@write", role="write", in_="sum")
            self.assertFalse([row for row in rows if row["text"].endswith(("\r", "\n"))])
        self.assert_rows(self.rows("--callees", "sum"), "@call")
        self.assert_rows(self.rows("--symbols", "box"), "@tag")
        self.assert_rows(self.rows("--grep", r"total\); }$"), "@use")
        self.assert_has(self.rows("--outline", "--", name), "@tag", "@def", "@sum")
        file.unlink()
        self.markers.clear()

    def test_crlf(self):
        self.check(SOURCE.replace(b"\n", b"\r\n"))

    def test_cr_alone(self):
        file = self.write("a.c", SOURCE)
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r"))
        self.assert_rows(self.rows("--refs", "total"), "@def", "@write", "@use")

    def test_a_byte_order_mark(self):
        self.check(SOURCE.split(b"\n", 2)[2], lead=b"\xef\xbb\xbf")

    def test_latin_1(self):
        self.check(SOURCE.replace(b"/* ", b"/* caf\xe9 ").replace(b"1;", b"'\xe9';"))

    def test_form_feeds(self):
        self.check(b"\f" + SOURCE.replace(b"\nint", b"\n\f\n\fint"))

    def test_a_nul_byte(self):
        self.check(SOURCE.replace(b"/* ", b"/* \0"))

    def test_no_final_newline(self):
        self.check(SOURCE.rstrip())

    def test_odd_names(self):
        for name in ("a b.c", "a:1.c", "a\nb.c", "-a.c", "a::b.c", "é.c"):
            with self.subTest(name):
                self.check(SOURCE, name)

    def test_a_ten_megabyte_line(self):
        self.write("a.c", b"char *s = \"" + b"x" * 10_000_000 + b"\"; int @def:total;")
        self.assert_rows(self.rows("--refs", "total"), "@def")
        self.assert_rows(self.rows("--def", "@def"), "@def")
        self.assert_rows(self.rows("--grep", r"t\w+l"), "@def")

    def test_an_empty_file(self):
        self.write("a.c", b"")
        self.assert_rows(self.rows("a.c"), "a.c:1:1", text="")
        self.assertEqual(self.rows("--outline", "a.c") + self.rows("--def", "a.c:1:1"), [])
