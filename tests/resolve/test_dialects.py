"""C and C++ as particular styles write them: Qt, GObject, packed structs, configuration headers."""

from support.entities import EntityTest


class Dialect(EntityTest):
    def assert_first(self, use, definition, match="sure"):
        row = self.rows("--def", use)[0]
        self.assert_rows([row], definition)
        self.assertEqual(row["match"], match)


class Libraries(Dialect):
    def test_qt(self):
        self.write("a.cpp", """
            class QTimer;
            struct DoorPrivate { int @width:width; };
            struct Wall { int width; bool isActive(); };
            class Door : public QObject {
                @object:Q_OBJECT
            public:
                enum Side { Left };
                Q_DECLARE_FLAGS(@sides:Sides, Side)
                int f(@use:Sides, QTimer *timer) {
                    Q_D(Door);
                    @tr:tr("a");
                    return d->@member:width + timer->@outside:isActive();
                }
            };
            """)
        self.assert_first("@use", "@sides")
        self.assert_first("@tr", "@object")
        self.assert_first("@member", "@width")
        self.assertEqual(self.rows("--def", "@outside"), [])

    def test_gobject(self):
        self.write("types.h", "typedef struct _AppDoor @early:AppDoor;\n")
        self.write("door.h", """
            #include "types.h"
            G_DECLARE_FINAL_TYPE(@full:AppDoor, app_door, APP, DOOR, GObject)
            """)
        self.write("door.c", """
            #include "door.h"
            struct _AppDoor { int @width:width; };
            struct wall { int width; };
            int f(void *it, @use:AppDoor *other) { return APP_DOOR(it)->@member:width; }
            int g(void) { return G_STRUCT_OFFSET(AppDoor, @offset:width); }
            """)
        self.assert_first("@use", "@full")
        self.assert_rows(self.rows("--def", "@use"), "@full", "@early")
        self.assert_first("@member", "@width")
        self.assert_first("@offset", "@width")


class MacrosThatLookDeclared(Dialect):
    def test_each_is_the_macro(self):
        self.write("words.h", """
            #define @packed:PACKED __attribute__((packed))
            #define @unused:UNUSED(name)
            #define @space:SPACE app
            #define @show:SHOW(...) operator*(Printer, __VA_ARGS__)
            """)
        self.write("a.cpp", """
            #include "words.h"
            struct Head { int size; } @a:PACKED;
            void f(int &@b:UNUSED(size)) {}
            namespace @c:SPACE { inline int @d:SHOW(Head head) { return 0; } }
            """)
        for use, macro in zip("abcd", ["@packed", "@unused", "@space", "@show"]):
            self.assert_first("@" + use, macro)

    def test_a_class_made_between_two_bare_macros(self):
        self.write("words.hpp", """
            #define BEGIN_LIBRARY namespace lib {
            #define END_LIBRARY }
            #define MakeFault(name, tag) class name {};
            """)
        self.write("fault.hpp", """
            #include "words.hpp"
            BEGIN_LIBRARY

            MakeFault(@class:ParseFault, EXPORT)

            END_LIBRARY
            """)
        self.write("a.cpp", '#include "fault.hpp"\nlib::@use:ParseFault *last;\n')
        self.assert_first("@use", "@class")

    def test_a_call_behind_a_macro_for_nothing(self):
        self.write("words.h", "#define CHECKED\nvoid @shut:shut(int);\n")
        self.write("a.cpp", '#include "words.h"\nvoid f(int n) { CHECKED @use:shut(n); }\n')
        self.assert_rows(self.rows("--callers", "@shut"), "@use")

    def test_a_member_behind_a_macro_for_its_path(self):
        self.write("a.c", """
            struct text { int @size:size; };
            struct list { int size; };
            struct value { union { struct text s; } u; };
            #define as_text u.s
            int f(struct value *v) { return v->as_text.@use:size; }
            """)
        self.assert_first("@use", "@size")


class Classes(Dialect):
    def test_a_static_member_is_not_const_in_a_const_method(self):
        self.write("a.cpp", """
            struct List { int first() const { return 0; } int @open:first() { return 1; } };
            struct Device { static List hooks; int f() const { return hooks.@use:first(); } };
            """)
        self.assert_first("@use", "@open")

    def test_each_specialisation_has_its_own_nested_class(self):
        self.write("a.cpp", """
            template <class T> struct List;
            template <> struct List<int> { struct Reader { int size; }; };
            template <> struct List<char> {
                struct Reader { int @size:size; int f() { return @use:size; } };
            };
            """)
        self.assert_rows(self.rows("--def", "@use"), "@size")

    def test_a_specialised_method(self):
        self.write("a.cpp", """
            struct Text { template <class T> static int @any:of(T) { return 0; } };
            template <> int Text::@real:of<double>(double) { return 1; }
            int f() { return Text::@whole:of(1) + Text::@part:of(0.5); }
            """)
        self.assert_rows(self.rows("--def", "@whole"), "@any")
        self.assert_rows(self.rows("--def", "@part"), "@real")

    def test_a_method_whose_arms_leave_a_brace_open(self):
        self.write("a.cpp", """
            struct Runner {
              void run(int a) {
            #ifdef A
                if (a) {
            #endif
                a++;
              }
              int @count:count;
              int f() { return @use:count; }
            };
            """)
        self.assert_first("@use", "@count")


class Ties(Dialect):
    def test_a_header_that_was_a_toss_up_settles_nothing(self):
        self.write("ports/a/options.h", "#define THREADS 0\n")
        self.write("ports/b/options.h", "#define THREADS 1\n")
        self.write("core/main.c", """
            #include "options.h"
            #if THREADS
            int lock;
            #endif
            int count = @use:THREADS;
            """)
        self.assertEqual(self.rows("--inactive", "core/main.c"), [])
        self.assertEqual({row["match"] for row in self.rows("--def", "@use")}, {"possible"})

    def test_a_macro_that_would_break_a_prototype_is_not_in_force(self):
        self.write("api.h", """
            #ifndef CORE
            #define @macro:fail(code) (api->fail(code))
            #endif
            """)
        self.write("core.h", '#include "api.h"\nvoid fail(int code);\n')
        self.write("fail.c", '#include "core.h"\nvoid @function:fail(int code) {}\n')
        self.write("io.c", '#include "core.h"\nvoid f(void) { @use:fail(1); }\n')
        self.assert_first("@use", "@function", "possible")


class Notices(Dialect):
    def test_calls_that_nothing_spells(self):
        self.write("a.cpp", "struct Lock { ~@end:Lock() {} void f() {} };\nvoid g() { Lock a; }\n")
        self.assertIn("not tracked", self.wend("--callers", "@end", status=(0, 1)).stderr)
        self.assertEqual(self.wend("--callers", "Lock::f", status=1).stderr, "")

    def test_a_file_that_can_no_longer_be_read(self):
        self.write("a.c", "int count;\n")
        self.write("b.c", "extern int count;\n")
        self.wend("--index")
        (self.tree / "b.c").write_bytes("extern int count;\n".encode("utf-16"))
        self.assertIn("b.c:1: this file cannot be read",
                      self.wend("--no-update", "--refs", "count").stderr)
