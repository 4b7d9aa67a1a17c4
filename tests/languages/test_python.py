from support.entities import EntityTest


class Python(EntityTest):
    def test_locals_by_function(self):
        self.write("a.py", """
            @top:x = 1
            def f(@arg:x=@top:x, *@rest:more):
                return [@comp:x for @comp:x in @rest:more], @arg:x, lambda @lam:x: @lam:x
            def g():
                print(f"{@local:x} x")
                for _, @local:x in []:
                    @local:x += 1
            def h():
                global @top:x
                @top:x = 2
            class C:
                @field:x = 3
                y = @field:x
                def m(self):
                    return @top:x, self.@field:x
            """)
        self.assert_entities()

    def test_imports(self):
        self.write("pkg/__init__.py", "from .one import @one:load")
        self.write("pkg/one.py", "def @one:load(@key:path): pass")
        self.write("pkg/two.py", "def @two:load(path): pass")
        self.write("main.py", """
            import json, pkg.two
            from pkg import @one:load, two as second
            @one:load(@key:path=1), pkg.two.@two:load(path=1), second.@two:load(), json.load()
            """)
        self.write("star.py", "from pkg.two import *\n@two:load()")
        self.assert_entities()
        self.assertEqual(self.rows("--def", "main.py:3:63"), [])

    def test_members_by_receiver(self):
        self.write("a.py", """
            class Base:
                def @base:run(self): pass
            class Engine(Base):
                def __init__(self):
                    self.@part:part = Part()
                def go(self, other: "Any", typed: Base):
                    self.@base:run(), super().@base:run(), typed.@base:run()
                    self.@part:part.@run:run(), other.run()
            class Part:
                def @run:run(self): pass
            def make() -> Part: pass
            make().@run:run()
            """)
        self.assert_entities()
        self.assertEqual(self.matches("a.py:8:32"), ["possible"] * 2)
        self.assert_rows(self.rows("--def", "Engine.run"), "a.py:2:9")
        self.assert_rows(self.rows("--bases", "Engine"), "a.py:1:7")
        self.assert_rows(self.rows("--derived", "Base"), "a.py:3:7")

    def test_a_variable_of_two_types_settles_nothing(self):
        self.write("a.py", """
            class A:
                def m(self): pass
            class B:
                def m(self): pass
            x = A()
            x = B()
            x.@call:m()
            """)
        self.assertEqual(self.matches("@call"), ["possible"] * 2)

    def test_roles_and_functions(self):
        self.write("a.py", """
            def f(n):
                def inner(): return n()
                n = 2
                return n
            n = 0
            """)
        self.assertEqual(
            self.summary("n", "role", "in"),
            ["definition f", "call inner", "write f", "use f", "definition -"],
        )

    def test_cycles_end(self):
        self.write("a.py", "from b import *\nfrom b import x\nclass A(A): pass\nA().@m:m, @x:x.y")
        self.write("b.py", "from a import *\nfrom a import x")
        self.assertEqual(self.rows("--def", "@m"), [])
        self.assert_rows(self.rows("--def", "@x"), "a.py:2:15", role="declaration")

    def test_an_override_is_used_through_its_base(self):
        self.write("a.py", "class A:\n def @base:emit(self): pass\n def run(self): self.emit()")
        self.write("b.py", """
            from a import A
            class B(A): pass
            class C(B):
                def @override:emit(self): pass
            class D(D):
                def @other:emit(self): pass
            """)
        self.assert_rows(self.rows("--overrides", "@base"), "@override", match="sure")
        unused = [row for row in self.rows("--unused", "b.py") if row["name"] == "emit"]
        self.assert_rows(unused, "@other")

    def test_by_name_a_test_s_namesake_comes_last(self):
        self.write("tests/a.py", "class @fake:Pool: pass")
        self.write("zoo/deep/a.py", "@holder:Pool = None\nclass @real:Pool: pass")
        self.assert_order(self.rows("--def", "Pool"), "@real", "@holder", "@fake")
