"""--unused, where a language or a library calls what no code in the tree names."""

from support.entities import EntityTest


class Unused(EntityTest):
    def assert_unused(self, sure, possible=()):
        rows = self.rows("--unused")
        found = {m: [r["name"] for r in rows if r["match"] == m] for m in ("sure", "possible")}
        self.assertEqual(found, {"sure": sure, "possible": list(possible)})

    def test_python(self):
        self.write("a.py", """
            import threading
            __all__ = []
            class Own:
                def __init__(self): pass
                def __hidden(self): pass
            class Child(Own):
                def idle(self): pass
            class Worker(threading.Thread): pass
            class Job(Worker):
                def run(self): pass
            Child(), Job()
            """)
        self.assert_unused(["__hidden", "idle"], ["run"])

    def test_go(self):
        self.write("a.go", """
            package main
            type T struct{}
            func (T) String() string { return "" }
            func (T) idle() {}
            func init() {}
            func TestIt() {}
            func main() {}
            """)
        self.assert_unused(["idle"], ["String"])

    def test_java(self):
        self.write("A.java", """
            class A {
                public String toString() { return ""; }
                void idle() {}
                public static void main(String[] words) { new A(); new B(); }
            }
            class B implements Runnable { public void run() {} }
            """)
        self.assert_unused(["idle"], ["run"])

    def test_javascript(self):
        self.write("a.js", "class A {\n constructor() {}\n idle() {}\n}\nnew A()")
        self.assert_unused(["idle"])

    def test_rust(self):
        self.write("a.rs", """
            struct D;
            impl D { fn idle(&self) {} }
            impl Drop for D { fn drop(&mut self) {} }
            fn main() { D; }
            """)
        self.assert_unused(["idle"], ["drop"])

    def test_cxx(self):
        self.write("a.cc", """
            struct Own { void idle() {} };
            struct Fault : std::exception {};
            struct Mine : Fault { const char *what() const { return 0; } static void alone() {} };
            int main() { Own(); Mine(); }
            """)
        self.assert_unused(["idle", "alone"], ["what"])
