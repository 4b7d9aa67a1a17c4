"""Code that ctags misreads as it is written still gives its definitions."""

from indexing import IndexTest


class Skeletons(IndexTest):
    def assert_defines(self, path, text, **kinds):
        self.write(path, text)
        for name, kind in kinds.items():
            self.assert_rows(self.rows("--def", name), "@" + name, kind=kind)
        self.assertEqual(self.skipped(), {})

    def test_what_follows_a_typedef_of_a_function_that_returns_a_struct(self):
        text = "typedef struct s *(*@t:t)(int);\nstatic struct s *@f:f(void) { }\nint @v:v;"
        self.assert_defines("a.c", text, t="typedef", f="function", v="variable")

    def test_a_member_that_is_an_rvalue_reference(self):
        self.assert_defines("a.cc", "struct A { B &&@m:m; };", m="member")

    def test_aliases_of_types_that_begin_and_end_with_no_word(self):
        text = "using @t:t = ::n::List<int>;\nusing @u:u = struct { int i; };"
        self.assert_defines("a.cc", text, t="typedef", u="typedef")

    def test_a_concept(self):
        self.assert_defines("a.cc", "template <class T> concept @c:c = true;", c="variable")
