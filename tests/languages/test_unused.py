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
            class Own(object):
                def __init__(self): pass
                def __hidden(self): pass
            class Child(Own):
                def idle(self): pass
            class Worker(threading.Thread): pass
            class Job(Worker):
                def run(self): pass
            Child(), Job()
            """)
        self.write("test_a.py", "def test_it(): pass")
        self.assert_unused(["__hidden", "idle"], ["run"])

    def test_go(self):
        self.write("a.go", """
            package main
            type T struct{}
            func (T) String() string { return "" }
            func (T) idle() {}
            func init() {}
            func (T) init() {}
            func FuzzyFind() {}
            func main() {}
            """)
        self.write("a_test.go", "package main\nfunc TestIt() {}\ntype Testimony int")
        self.assert_unused(["idle", "init", "FuzzyFind", "Testimony"], ["String"])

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
            struct Own { void idle() {} int *begin() {} int *end() {} };
            struct Fault : std::exception {};
            struct Mine : Fault { const char *what() const { return 0; } static void alone() {} };
            int main() { for (int n : Own()) Mine(); }
            """)
        self.assert_unused(["idle", "alone"], ["what"])
