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
        self.write("test_a.py", "def test_it(): pass\nclass Sums(Case):\n _fields_ = []")
        self.write("b_test.py", "def test_more(): pass")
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

    def test_what_attributes_pragmas_and_assembly_name(self):
        self.write("a.c", r"""
            static int by_alias(void) { return 0; }
            int a(void) __attribute__((weak, alias("by_alias")));
            int by_weakref(void) { return 0; }
            static int b(void) __attribute__((__weakref__("by_weakref")));
            static void *by_ifunc(void) { return 0; }
            [[gnu::ifunc("by_ifunc")]] int c(void);
            static void by_cleanup(int *n) {}
            int by_label(void) { return 0; }
            int d(void) __asm__("by_label");
            static int by_assembly(void) { return 0; }
            int by_pragma(void) { return 0; }
            #pragma weak e = by_pragma
            int by_linker_pragma(void) { return 0; }
            #pragma comment(linker, "/export:by_linker_pragma")
            int by_operator(void) { return 0; }
            _Pragma("weak f = by_operator")
            #define ASM(text) __asm__ volatile(text)
            static int by_macro(void) { return 0; }
            int by_dlsym(void) { return 0; }
            static int idle(void) { puts("idle"); return 0; } /* asm("call idle") */
            int in_message(void) { puts("in_message failed"); return 0; }
            int main(void)
            {
                int n __attribute__((cleanup(by_cleanup)));
                __asm__ __volatile__("nop\n\tcall by_assembly");
                ASM("call by_macro");
                dlsym(0, "by_dlsym");
            }
            """)
        self.assert_unused(["idle", "in_message"], ["a", "by_macro", "by_dlsym"])

    def test_attributes_that_keep_a_definition(self):
        self.write("keep.h", """
            #define STARTUP __attribute__((constructor(101)))
            #define EARLY STARTUP
            #define API __attribute__((visibility("default")))
            #define HIDDEN __attribute__((visibility("hidden")))
            void declared(void) __attribute__((destructor));
            """)
        self.write("a.c", """
            #include "keep.h"
            __attribute__((constructor)) static void first(void) {}
            static void EARLY second(void) {}
            void declared(void) {}
            static const char version[] __attribute__((used)) = "1";
            static int placed __attribute__((section(".table"))) = 1;
            API void exported(void) {}
            __declspec(dllexport) void in_dll(void) {}
            JNIEXPORT void for_java(void) {}
            HIDDEN void inner(int used, int section) {}
            __attribute__((unused, cold)) static void rare(void) {}
            """)
        self.assert_unused(["inner", "rare"], ["placed", "exported", "in_dll", "for_java"])

    def test_entry_points_and_what_the_toolchain_calls(self):
        names = "_start WinMain LLVMFuzzerTestOneInput memcpy __wrap_read __udivdi3 __idle"
        self.write("a.c", "\n".join(f"void {name}(void) {{}}" for name in names.split()))
        self.assert_unused(["__idle"], ["memcpy", "__wrap_read", "__udivdi3"])

    def test_what_a_generated_parser_uses(self):
        code = "int yywrap(void) { return 1; }\nstatic void idle(void) {}"
        self.write("a.y", "%{\n#define YYDEBUG 1\n%}\n%%\nstart: ;\n%%\n" + code)
        self.assert_unused(["idle"], ["start"])

    def test_what_other_files_name(self):
        names = "reset in_def in_map in_cmake in_python in_rust idle"
        self.write("a.c", "\n".join(f"void {name}(void) {{}}" for name in names.split()))
        self.write("a.ld", "ENTRY(reset) /* idle */")
        self.write("a.def", "LIBRARY a\nEXPORTS\n    in_def\n")
        self.write("a.map", "V1 { global: in_map; local: *; };")
        self.write("CMakeLists.txt", 'target_link_options(a PRIVATE "-Wl,-u,in_cmake")')
        self.write("a.py", "import ctypes\nctypes.CDLL('a').in_python() # idle")
        self.write("a.rs", 'extern "C" { fn in_rust(); }\nfn main() { unsafe { in_rust() } }')
        self.write("README", "idle is for later")
        rows = {row["name"]: row["match"] for row in self.rows("--unused", "a.c")}
        self.assertEqual([name for name in rows if rows[name] == "sure"], ["idle"])
        self.assertEqual({"reset", "in_def", "in_map"} & set(rows), set())

    def test_a_shared_library_exports_what_is_not_static(self):
        self.write("lib/Makefile", "%.so: %.c\n\tcc -shared $<")
        self.write("lib/src/a.c", "void exported(void) {}\nstatic void own(void) {}")
        self.write("tool/b.c", "void idle(void) {}")
        self.assert_unused(["own", "idle"], ["exported"])

    def test_a_declaration_that_may_be_a_use(self):
        self.write("a.c", """
            typedef int Count;
            int called(int n) { return n; }
            int returned, shadowed, parameter;
            int f(int parameter) { Count shadowed = parameter; later called(1); give returned; }
            int main(void) { return f(1); }
            """)
        sure = [row["name"] for row in self.rows("--unused") if row["match"] == "sure"]
        self.assertEqual(sure, ["shadowed", "parameter"])

    def test_a_comment_or_a_string_pastes_nothing(self):
        self.write("a.c", """
            #define JOIN(a, b) a##b
            #define QUOTE(a, b) "##" /* a ## b */
            static void door_open(void) {}
            static void gate_shut(void) {}
            static void lock_turn(void) {}
            int main(void) { JOIN(door_, open)(); QUOTE(gate_, shut); } /* JOIN(lock_, turn) */
            """)
        sure = [row["name"] for row in self.rows("--unused") if row["match"] == "sure"]
        self.assertEqual(sure, ["gate_shut", "lock_turn"])

    def test_a_macro_that_a_header_outside_the_tree_may_read(self):
        self.write("config.h", "#define _GNU_SOURCE\n#define OLD_LIMIT 1")
        self.write("a.c", """
            #define LIBRARY_INLINE_ALL
            #include <library.h>
            #define SPARE
            #include "config.h"
            """)
        self.assert_unused(["SPARE", "OLD_LIMIT"], ["LIBRARY_INLINE_ALL", "_GNU_SOURCE"])

    def test_a_virtual_method_stays_in_the_program(self):
        self.write("a.cc", """
            struct A { virtual void hook(); void idle() {} };
            void A::hook() {}
            struct B : A { void hook() {} };
            int main() { B b; }
            """)
        self.assert_unused(["idle"], ["hook", "hook"])

    def test_methods_of_one_name_are_told_apart(self):
        classes = [f"class C{n}:\n def run(self): return self.run()\nC{n}()" for n in range(300)]
        self.write("a.py", "\n".join([*classes, "class Last:\n def @last:run(self): pass\nLast()"]))
        self.assert_rows(self.rows("--unused"), "@last", match="sure")

    def test_a_name_that_is_put_together_at_run_time(self):
        self.write("a.sh", 'stage_lint() { :; }\nspare_step() { :; }\n"stage_$1"\n')
        self.write("b.py", 'def do_get(): pass\nglobals()[f"do_{input()}"]()\n')
        self.assert_unused(["spare_step"], ["stage_lint", "do_get"])

    def test_a_variable_that_a_command_may_read(self):
        self.write("a.sh", r"""
            run() { :; }
            ONE=1 @call:run
            TWO="$(a "b c")" OTHER=2 \
                make
            export THREE=3
            idle="$(a "b c") d"; spare=$(a b) && make
            last=(a b) # make
            make
            """)
        self.assert_unused(["idle", "spare", "last"], ["ONE", "TWO", "THREE"])
        self.assert_rows(self.rows("--callers", "run"), "@call")

    def test_a_member_that_only_a_pattern_reads(self):
        self.write("a.ts", """
            class Size { width; height; depth; area; idle }
            interface Fitted { spare: number }
            function f({width}: Size, other, socket, area) {
                ({area = 1} = new Size() as Size & Fitted);
                const {height} = other;
                socket.onopen = () => {};
                return function inner() { const {depth}: Size = other, idle = 1; };
            }
            f();
            """)
        self.write("a.rs", "struct P { x: u8, y: u8 }\nfn main() { let P { x, .. } = p(); }")
        self.assert_unused(["y", "idle"], ["spare", "onopen", "inner"])

    def test_what_python_reaches_by_a_string_or_from_a_library(self):
        self.write("a.py", """
            import typing
            from network import Protocol
            class Loaded: lazy = True
            class Line(Protocol):
                delimiter = 1
                def made(self): pass
            class Shape(typing.Protocol):
                def idle(self): pass
            class Spare: size = 1
            class Small: size = 2
            class Tiny(Small): size = 3
            print(Tiny, Small.size, Line, Shape, "a.Loaded", getattr(x, "lazy"), "see a.Spare")
            """)
        self.assert_unused(["idle", "Spare", "size"], ["Loaded", "lazy", "delimiter", "made"])

    def test_many_names_that_may_be_pasted_stay_possible(self):
        for count, rows in ((3, 0), (40, 40)):
            names = "".join(f"#define BIT{n}_MASK 1\n" for n in range(count))
            self.write("bits.h", "#define MASK(name) name##_MASK\n" + names)
            uses = " + ".join(f"MASK(BIT{n})" for n in range(count))
            self.write("a.c", f'#include "bits.h"\nint main(void) {{ return {uses}; }}\n')
            self.assertEqual([row["match"] for row in self.rows("--unused")], ["possible"] * rows)
