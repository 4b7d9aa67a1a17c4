"""Declarations that macros, the arms of an #if or assembly make hard to read."""

from support.entities import EntityTest


class Declarations(EntityTest):
    def outline(self, path):
        rows = self.rows("--outline", path)
        return [f"{row['kind']} {row['name']}" for row in rows if row["kind"] != "macro"]

    def test_a_product_in_a_macro_declares_nothing(self):
        self.write("a.c", """
            enum { @rows:ROWS, @columns:COLUMNS };
            int @size:size(void), @mask:mask[2];
            #define CELLS @rows:ROWS * @columns:COLUMNS
            #define BYTES(n) n*@size:size() + 1
            #define LOW(n) n & @mask:mask[0]
            #define POINTER T *size
            #define STATEMENT T * size;
            """)
        self.assert_entities()

    def test_an_attribute_in_small_letters_is_no_function(self):
        self.write("a.c", """
            void printflike(1, 0)
            @say:say(const char *format) { }
            int checked(printf, 1, 2) @warn:warn(const char *format, ...) { }
            """)
        self.write("b.c", """void f(void) { @say:say(""); @warn:warn(""); }""")
        self.assertEqual(self.outline("a.c"), ["function say", "function warn"])
        self.assert_entities()

    def test_a_function_returns_a_struct_before_a_macro(self):
        self.write("a.c", """
            struct info @get:get(int p) THROWSPEC { int n = p; }
            struct info @inner:__get(void) THROWSPEC { int n; }
            struct EXPORTED aligned(8) wide { int a; };
            """)
        self.write("b.c", "void f(void) { @get:get(1); @inner:__get(); }")
        self.assertEqual(self.outline("a.c"),
                         ["function get", "function __get", "struct wide", "member a"])
        self.assert_entities()

    def test_a_namespace_is_a_class_in_another_arm(self):
        self.write("a.h", """
            #ifndef GENERATOR
            namespace
            #else
            class EXPORTED
            #endif
            ui { enum Side { @left:Left }; }
            """)
        self.write("b.h", """
            #ifdef GENERATOR
            class EXPORTED
            #else
            namespace
            #endif
            net { enum Way { @up:Up }; }
            """)
        self.assert_rows(self.rows("--def", "ui::Left"), "@left")
        self.assert_rows(self.rows("--def", "net::Up"), "@up")

    def test_lines_of_macros_in_a_class_are_each_a_use(self):
        self.write("macros.h", "#define PRIVATE(C) C##Private *data() { return 0; }\n")
        self.write("a.h", """
            #include "macros.h"
            class View {
                OBJ
                PRIVATE(View)
                PROPERTY(bool shown READ shown)
            public:
                int size;
            };
            """)
        self.assertEqual([(row["path"], row["line"]) for row in self.rows("--def", "View::data")],
                         [("a.h", 4)])

    def test_lines_of_macros_define_no_variable(self):
        self.write("a.cc", """
            END_NAMESPACE
            DECLARE_TYPE(A)
            BEGIN_NAMESPACE
            template <class T> void f() { }
            RESULT_TYPE
            OPEN(int a)
            { }
            """)
        self.assertEqual(self.outline("a.cc"), ["function f", "function OPEN"])

    def test_a_macro_gives_an_enum_its_base(self):
        self.write("a.cc", """
            namespace align { enum type BASE(unsigned char){none, @left:left}; }
            enum class sign BASE(int) { @plus:plus = 1 };
            enum state STEP(int a) { int n = a; }
            """)
        self.assert_rows(self.rows("--def", "align::left"), "@left")
        self.assert_rows(self.rows("--def", "sign::plus"), "@plus")
        self.assertEqual(self.outline("a.cc")[-1], "function STEP")

    def test_assembly_in_a_header_declares_nothing(self):
        self.write("a.h", """
            #define START(name) int name;
            #ifdef __ASSEMBLER__
                jmp first
                .align 8
            START(@entry:entry)
                .byte 0x6a, vector
                jmp common
                mov a, b, c
                .fill 8, 1, 0xcc
            #else
            int after(void) { }
            #endif
            """)
        self.assertEqual([row["name"] for row in self.rows("--outline", "a.h")],
                         ["START", "entry", "after"])
        self.assert_rows(self.rows("--def", "entry"), "@entry")
        self.assert_rows(self.rows("--def", "common"))

    def test_methods_of_local_classes_override(self):
        self.write("a.cc", """
            struct B { virtual void @base:grow() = 0; };
            void f() { struct D final : B { void @below:grow() override {} } d; }
            void g() { f(); struct E : B { void @below:grow() override {} }; }
            void h() {
                struct F
                    : B {
                    void @below:grow() override {}
                };
            }
            """)
        self.assert_rows(self.rows("--overrides", "@base"), "@below")
