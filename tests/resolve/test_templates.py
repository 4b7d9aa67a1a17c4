"""C++ templates and operators: deduction, conditions, friends, and what instances show."""

from support.entities import EntityTest


class Chosen(EntityTest):
    def assert_first(self, use, definition, match):
        row = self.rows("--def", use)[0]
        self.assert_rows([row], definition)
        self.assertEqual(row["match"], match)


class Deduction(Chosen):
    def test_a_value_must_be_an_instance_of_the_parameter(self):
        self.write("a.cpp", """
            template <class T> struct Box { Box(T); };
            struct Size { Size(int); };
            struct Crate : Box<int> {};
            template <class T> void @boxed:put(const Box<T> &) {}
            void @sized:put(Size) {}
            void f(Crate crate) { @number:put(1); @crate:put(crate); }
            """)
        self.assert_first("@number", "@sized", "sure")
        self.assert_first("@crate", "@boxed", "sure")

    def test_one_parameter_has_one_type(self):
        self.write("a.cpp", """
            template <class T> struct Box {};
            struct Size {};
            template <class T> bool same(const T &, const Box<T> &) { return 0; }
            template <class T, class U> bool @both:same(const Box<T> &, const Box<U> &) {}
            bool f(Box<Size> a, Box<Size> b) { return @use:same(a, b); }
            """)
        self.assert_first("@use", "@both", "sure")

    def test_a_pointer_that_a_call_returns_is_a_temporary(self):
        self.write("a.cpp", """
            struct Key {};
            struct Table { int @kept:at(Key *const &) {} int @moved:at(Key *&&) {} };
            Key *make();
            int f(Table t, Key *key) { return t.@variable:at(key) + t.@result:at(make()); }
            """)
        self.assert_first("@result", "@moved", "sure")
        self.assert_rows(self.rows("--def", "@variable")[:1], "@kept")


class Conditions(Chosen):
    def test_enable_if(self):
        self.write("a.cpp", """
            enum Colour { RED };
            template <class T> std::enable_if_t<std::is_enum<T>::value> @listed:show(T) {}
            template <class T, class = std::enable_if_t<!std::is_enum_v<T>>> int @other:show(T) {}
            void f() { @colour:show(RED); @number:show(1.5); }
            """)
        self.assert_first("@colour", "@listed", "sure")
        self.assert_first("@number", "@other", "sure")

    def test_a_concept_over_a_trait_of_the_tree(self):
        self.write("a.cpp", """
            struct Cat {};
            struct Rock {};
            template <class T> struct is_alive : std::false_type {};
            template <> struct is_alive<Cat> : std::true_type {};
            template <class T> concept Alive = is_alive<T>::value;
            template <class T> requires Alive<T> void @feed:keep(T) {}
            template <class T> requires (!Alive<T>) void @shelve:keep(T, int = 0) {}
            void f(Cat cat, Rock rock) { @cat:keep(cat); @rock:keep(rock); }
            """)
        self.assert_first("@cat", "@feed", "sure")
        self.assert_first("@rock", "@shelve", "sure")

    def test_what_cannot_be_worked_out_is_not_sure(self):
        self.write("a.cpp", """
            template <class T> std::enable_if_t<(sizeof(T) < 4)> @small:show(T) {}
            template <class T> std::enable_if_t<(sizeof(T) > 3), int> @large:show(T) {}
            void f() { @use:show(1); }
            """)
        rows = self.rows("--def", "@use")
        self.assert_rows(rows, "@small", "@large")
        self.assertEqual({row["match"] for row in rows}, {"possible"})

    def test_a_stream_that_is_no_temporary(self):
        self.write("a.cpp", """
            struct Out {};
            struct Base {};
            struct Leaf : Base {};
            template <class S, class T> std::enable_if_t<!std::is_reference<S>::value, S &&>
            @any:operator<<(S &&, const T &) {}
            Out &@base:operator<<(Out &, const Base &) {}
            void f(Out &out, Leaf leaf) { out @named:<< leaf; Out() @made:<< 1; }
            """)
        self.assert_first("@named", "@base", "sure")
        self.assert_first("@made", "@any", "sure")


class Friends(Chosen):
    def test_a_friend_comes_with_its_class(self):
        self.write("a.cpp", """
            template <class D> struct Walker {
                friend bool @walker:operator==(const D &, const D &) { return true; }
            };
            struct Outer { struct Step : Walker<Step> {}; };
            struct Name { friend bool @name:operator==(Name, Name) { return true; } };
            bool f(Outer::Step s, Name n) { return s @steps:== s && n @names:== n; }
            """)
        self.assert_first("@steps", "@walker", "sure")
        self.assert_first("@names", "@name", "sure")


class Constructions(Chosen):
    def test_members_that_share_a_declaration_or_the_name_of_an_alias(self):
        self.write("a.h", "struct Span { @made:Span(int); };\n")
        self.write(
            "a.cpp",
            '#include "a.h"\nnamespace other { typedef Span Range; }\n'
            "struct Pair {\n  Span *none, low, high, Range;\n"
            "  Pair() : none(0), low@call:(1), high@call:(2), Range@call:(3) {}\n};\n",
        )
        self.assert_rows(self.rows("--callers", "@made"), *self.places("@call"))

    def test_placement(self):
        self.write("a.cpp", """
            namespace deep { struct alignas(8) @class:Node { @bare:Node() {} Node(int) {} }; }
            void f(void *pool) {
                new (pool) deep::@use:Node;
                @auto:auto *node = new (pool) deep::Node(1);
            }
            """)
        self.assert_rows(self.rows("--def", "@use"), "@class", "@bare")
        self.assert_first("@auto", "@class", "sure")


class Samples(Chosen):
    def test_an_instance_nearby_orders_the_guesses(self):
        self.write("a.cpp", """
            struct Bag { int size() { return 0; } };
            struct Row { int @row:size() { return 1; } };
            template <class S> struct Set { S all; int count() { return all.@use:size(); } };
            Set<Row> rows;
            """)
        self.assert_first("@use", "@row", "possible")

    def test_a_name_in_a_macro_means_what_it_does_where_that_is_used(self):
        self.write("a.cpp", """
            #define STEP() (@use:total += 1)
            #define TWICE() (STEP(), STEP())
            class Meter { int @total:total; void run() { TWICE(); } };
            """)
        self.assert_first("@use", "@total", "possible")
        self.assertIn(self.places("@use")[0].rsplit(":", 2)[1],
                      [str(row["line"]) for row in self.rows("--refs", "@total")])

    def test_using_enum(self):
        self.write("a.cpp", """
            enum class Light { @red:Red };
            enum class Wine { Red };
            Light f() { using enum Light; return @use:Red; }
            """)
        self.assert_first("@use", "@red", "sure")
