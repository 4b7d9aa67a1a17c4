"""Languages that wend knows through their tags alone."""

from support.entities import EntityTest


class Kconfig(EntityTest):
    def setUp(self):
        super().setUp()
        self.write("Kconfig", """
            config @def:FAST
            \tbool "FAST"
            \thelp
            \t  Say Y for FAST, if you're sure.

            config OTHER
            \tdepends on @kconfig:FAST
            """)
        self.write("Makefile", "obj-$(@make:CONFIG_FAST) += a.o  # CONFIG_FAST")
        self.write("a.c", "#ifdef @c:CONFIG_FAST\nint FAST;\n#endif")

    def test_a_use_leads_to_the_entry(self):
        for start in ("@c", "@make", "@kconfig", "CONFIG_FAST"):
            self.assert_rows(self.rows("--def", start), "@def", kind="config", match="sure")

    def test_the_entry_lists_both_spellings(self):
        for start in ("@def", "@c", "@make"):
            self.assert_rows(self.rows("--refs", start), "@def", "@kconfig", "@make", "@c")


class Others(EntityTest):
    def test_tablegen(self):
        self.write("a.td", """
            class @class:Inst<bits<2> op = {0, 1}> { string s = "Inst"; }
            multiclass @multi:Both { def _r : @class:Inst<1>; }
            """)
        self.write("b.td", "def @def:ADD : @class:Inst<2>;\ndefm SUB : @multi:Both<@def:ADD>;")
        self.assert_entities()
        outline = [(row["name"], row["kind"]) for row in self.rows("--outline", "a.td")]
        self.assertEqual(outline, [("Inst", "class"), ("Both", "multiclass"), ("_r", "def")])
        self.assert_rows(self.rows("--derived", "Inst"), "a.td:2:23", "b.td:1:5")
        self.write("c.td", "class Flag;\ndef MUL : Inst<{1, 0}>, Flag { int n = 1; }")
        self.assertEqual([row["name"] for row in self.rows("--bases", "MUL")], ["Inst", "Flag"])

    def test_a_body_without_an_end_tag_ends_with_its_indentation(self):
        self.write("a.lua", "function f()\n  g() -- g\nend\ng()\nfunction g() end")
        self.write("b.pl", "sub h\n{\n  g();\n}\ng();")
        self.assertEqual(
            self.summary("g", "role", "in"),
            ["call f", "call -", "definition -", "call h", "call -"],
        )

    def test_a_language_without_a_row(self):
        self.write("a.ps1", "function @f:Greet { }\n@f:Greet")
        self.assert_entities()

    def test_documents_only_mention(self):
        self.write("a.c", "int @def:twice(void) { return 2; }")
        self.write("README.md", "Call @mention:twice().")
        for name in ("a.html", "a.tex", "twice.3", "fix.patch"):
            self.write(name, "Call @mention:twice().")
        self.assert_rows(self.rows("--refs", "twice"), "@def")
        self.assert_has(self.rows("--refs", "twice", "--mentions"), "@mention", role="mention")

    def test_assembly_and_c_lead_to_each_other(self):
        self.write("a.S", "\t.globl @asm:enter\n@asm:enter:\n\tcall @c:handle  # handle\n\tret")
        self.write("a.c", "void @asm:enter(void);\nvoid @c:handle(void) { @asm:enter(); }")
        self.assert_entities()
        self.assert_order(self.rows("--def", "a.c:2:21"), "a.S:2:1")

    def test_lisp_shares_two_endings_with_lex_and_opencl(self):
        self.write("a.cl", "\n;; sums\n(defun @sum:sum (a b) (+ a b))\n(@sum:sum 1 2)\n")
        self.write("b.l", "(defun @twice:twice (a) (* 2 a))\n")
        self.write("c.cl", "kernel void @fill:fill(global int *out) { *out = 1; }\n")
        for name in ("sum", "twice", "fill"):
            self.assert_rows(self.rows("--def", name), self.places("@" + name)[0])
