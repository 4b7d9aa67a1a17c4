"""What cannot be settled is listed as possible, or said to be missing."""

from support.entities import EntityTest


class Doubts(EntityTest):
    def assert_matches(self, rows, sure, possible):
        for match, markers in (("sure", sure), ("possible", possible)):
            self.assert_rows([row for row in rows if row["match"] == match], *markers.split())

    def test_a_keyword_argument_of_an_unknown_function(self):
        self.write("a.py", """
            class Mail:
                def send(self, @to:to): pass
                def reply(self, to): pass
            def f(box, callback, table):
                Mail().send(@known:to=1)
                box.send(@named:to=1)
                callback(@any:to=1), table[0](@any:to=1)
                box.reply(to=1), box.elsewhere(to=1), dict(to=1)
            """)
        self.assert_matches(self.rows("--refs", "@to"), "@to @known", "@named @any")
        self.assert_rows(self.rows("--def", "@named"), "@to", match="possible")

    def test_a_key_of_a_nameless_literal(self):
        self.write("a.ts", """
            export function make() { return {@key:size: 1}; }
            make().@known:size;
            function near(x) { return x.@near:size; }
            """)
        self.write("b.ts", """
            function far(x, set: Set<number>) {
                const {@far:size} = x, {@far:size: n} = x;
                return [x?.@far:size, set.size, {size: 2}];
            }
            """)
        self.assert_matches(self.rows("--refs", "@key"), "@key @known", "@near @far")
        self.assert_rows(self.rows("--def", "@near"), "@key", match="possible")

    def test_methods_from_a_type_outside_the_tree(self):
        self.write("a.go", """
            package a
            import ("io"; "sync")
            type Shut interface { Close() error }
            type Both interface { io.Reader; io.Closer }
            type Own interface { Close() error; Next() Own }
            type @pipe:Pipe struct { io.ReadCloser }
            type @pipe:Outer struct { Pipe }
            type Locked struct { sync.Mutex; io.Reader }
            type @file:File struct{}
            func (File) Close() error { return nil }
            """)
        self.assert_matches(self.rows("--derived", "Shut"), "@file", "@pipe")
        self.assertEqual(self.wend("--derived", "Shut").stderr, "")
        self.assert_has(self.rows("--derived", "Both"), "@pipe", match="possible")
        self.write("b.go", 'package a\nimport "bufio"\ntype Buffered struct { *bufio.Reader }')
        self.assertIn("outside the tree", self.wend("--derived", "Shut").stderr)
        self.assertNotIn("outside the tree", self.wend("--derived", "Own", status=1).stderr)

    def test_too_many_bases(self):
        chain = [f"class C{n + 1} extends C{n} {{}}" for n in range(140)]
        use = "class Last extends C140 implements Runnable { void f() { this.@use:deep(); } }"
        self.write("A.java", "\n".join(["class C0 { void @deep:deep() {} }", *chain, use]))
        self.assert_rows(self.rows("--def", "@use"), "@deep", match="possible")
        self.assertIn("only 128 of", self.wend("--def", "@use").stderr)
        self.assertIn("only 128 of", self.wend("--members", "Last").stderr)

    def test_a_base_in_doubt_hides_no_members_in_silence(self):
        for name in "ab":
            self.write(f"{name}.py", "class Base:\n def f(self): pass")
        self.write("c.py", "class Child(Base):\n def g(self): pass")
        self.assertIn("a base is in doubt", self.wend("--members", "Child").stderr)

    def test_too_many_settings_that_extend_each_other(self):
        self.write("tsconfig.json", '{"extends": "./t0"}')
        for n in range(9):
            self.write(f"t{n}.json", f'{{"extends": "./t{n + 1}"}}')
        self.write("a.ts", 'import {f} from "lib";\n@use:f();')
        self.write("lib.ts", "export function f() {}")
        self.assertIn("only 8 tsconfig", self.wend("--def", "@use", status=(0, 1)).stderr)

    def test_a_file_that_is_too_tangled_to_read(self):
        self.write("a.js", "function @f:f() {}\n@use:f();\n" + "class A " * 2000)
        self.assert_rows(self.rows("--def", "@use"), "@f", match="possible")
        self.assertIn("too long", self.wend("--def", "@use").stderr)

    def test_super_is_the_base_class(self):
        self.write("A.java", """
            class @base:Base { void f() {} }
            class A extends @named:Base { void f() { @own:super.f(); } }
            class B extends Thread { void f(List<? super A> all) { @outside:super.run(); } }
            class C extends Error { C() { super(); } }
            """)
        self.assert_rows(self.rows("--def", "@own"), "@base", match="sure")
        self.assert_rows(self.rows("--refs", "@own"), "@base", "@named")
        rows = self.rows("--refs", "@outside")
        self.assertEqual({row["match"] for row in rows}, {"possible"})
        self.assertNotIn(2, [row["line"] for row in rows])

    def test_super_and_self_in_rust(self):
        self.write("lib.rs", """
            mod @outer:outer {
                struct @s:S;
                impl S { fn new() -> @own:Self { S } }
                mod inner { use @up:super::S; }
            }
            """)
        self.assert_rows(self.rows("--def", "@own"), "@s", match="sure")
        self.assert_rows(self.rows("--def", "@up"), "@outer", match="sure")
