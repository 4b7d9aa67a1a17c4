"""C++: lookup, templates, overloads and hierarchies."""

from support.entities import EntityTest

TWINS = """
    struct A { int @a:id() const; int @av:value; };
    struct B { int @b:id() const; int @bv:value; };
"""


class Types(EntityTest):
    def test_the_standard_library(self):
        self.write("a.cpp", TWINS + """
    int f(std::vector<A> as, std::map<int, B> bs, std::unique_ptr<A> p, std::optional<B> o) {
        for (auto &a : as) a.@a:id();
        for (const auto &[key, b] : bs) b.@b:id();
        auto made = std::make_shared<B>();
        bs.find(1)->second.@b:id();
        std::move(p)->@a:id();
        return as[0].@av:value + o->@bv:value + made->@bv:value + as.size() + p.get()->@av:value;
    }
    """)
        self.assert_entities()

    def test_constraints(self):
        self.write("a.cpp", TWINS + """
    template <class T> concept @small:Small = requires (T @t:t, B b) { @t:t * b.@bv:value; };
    template <class T> requires @small:Small<T> && @small:Small<T *> A @make:make(T);
    template <class T> requires requires (T t) { t + t; } struct Box {
        auto get() -> B requires @small:Small<T> { return @held:held; }
        B @held:held;
    };
    int f(Box<int> box) { return @make:make(1).@av:value + box.get().@bv:value; }
    """)
        self.assert_entities()

    def test_templates_of_the_tree(self):
        self.write("a.cpp", TWINS + """
    template <class T> struct Iterator { T &operator*(); T *operator->(); };
    template <class T> struct List { using iterator = Iterator<T>; iterator begin(); T &at(int); };
    template <class T, class U = B> struct Pair : List<T> { U other; };
    template <class T> T *same(T *);
    template <class T> T &head(List<T> &);
    template <class T> struct Result { typedef T *type; };
    template <class T, class U> typename Result<T>::type cast(U *);
    auto made() { return B(); }
    int f(Pair<A> pair, B *b) {
        for (auto &a : pair) a.@a:id();
        auto get = [&](int) -> A * { return nullptr; };
        same(b)->@b:id(), head(pair).@a:id(), cast<A>(b)->@a:id(), (new B)->@b:id();
        return pair.other.@bv:value + pair.begin()->@av:value + get(1)->@av:value +
               made().@bv:value;
    }
    """)
        self.assert_entities()

    def test_a_class_whose_twin_is_an_alias_for_a_standard_one(self):
        self.write("a.cpp", """
            #if MODERN
            using view = std::string_view;
            #else
            class view { int @size:size() const; };
            #endif
            int f(view v) { return v.@size:size(); }
            """)
        self.assert_entities()

    def test_a_constant_is_defined_where_its_value_stands(self):
        self.write("a.cpp", """
            struct Limits { static constexpr int @value:most = 4; };
            constexpr int Limits::@bare:most;
            int n = Limits::@use:most;
            """)
        self.assert_order(self.rows("--def", "@use"), "@value", "@bare")

    def test_specialisations(self):
        self.write("a.cpp", """
            template <class T> struct Traits { static const int @any:bits = 0; };
            template <class T> struct Traits<T *> { static const int @pointer:bits = 1; };
            template <> struct Traits<void *> { static const int @void:bits = 2; };
            int all = Traits<int>::@any:bits + Traits<int *>::@pointer:bits;
            int last = Traits<void *>::@void:bits;
            """)
        self.assert_entities()

    def test_a_template_that_derives_from_itself(self):
        self.write("a.cpp", """
            template <class T, class... Rest> struct Chain : Chain<Rest...> {};
            struct Sizes { enum { @big:Big }; };
            struct Node : Chain<int, char> { int size() { return Sizes::@big:Big; } };
            """)
        self.assert_entities()


class Lookup(EntityTest):
    def test_using_namespace_in_a_function(self):
        self.write("a.cpp", """
            namespace one { int @one:step(); }
            namespace two { int @two:step(); enum Mode { @fast:Fast }; }
            int f() { using namespace one; return @one:step() + two::Mode::@fast:Fast; }
            int g() { using namespace two; return @two:step(); }
            """)
        self.assert_entities()

    def test_a_namespace_that_only_some_builds_open_is_not_named(self):
        self.write("config.h", """
            #if VERSIONED
            #define BEGIN_VERSION namespace v8 {
            #define END_VERSION }
            #else
            #define BEGIN_VERSION
            #define END_VERSION
            #endif
            """)
        self.write("list.hpp", """
            #include "config.h"
            namespace lib {
            BEGIN_VERSION
            class @def:list {};
            END_VERSION
            }
            """)
        self.write("a.cpp", '#include "list.hpp"\nlib::@use:list items;')
        self.assert_rows(self.rows("--def", "@use"), "@def", scope="lib", match="sure")

    def test_namespaces_that_macros_open_and_name(self):
        self.write("a.cpp", """
            #define LIB_BEGIN namespace lib { inline namespace v1 {
            #define LIB_END } }
            #define LIB_ID lib
            LIB_BEGIN
            struct @inner:Thing {};
            LIB_END
            struct @outer:Thing {};
            lib::@inner:Thing a;
            ::LIB_ID::@inner:Thing b;
            @outer:Thing c;
            """)
        self.assert_entities()
        self.assert_rows(self.rows("--def", "lib::Thing"), self.places("@inner")[0], scope="lib")

    def test_a_forward_declaration_and_a_constructor_lead_to_the_class(self):
        self.write("use.h", "namespace n { class @forward:Box; }")
        self.write("box.h", "namespace n { class @class:Box { @made:Box() {} }; }")
        self.assert_order(self.rows("--def", "@forward"), "@class", "@forward")
        self.assert_order(self.rows("--def", "@made"), "@made", "@class")

    def test_initialisers_and_static_members(self):
        self.write("a.cpp", """
            struct Box {
                Box(int @argument:size) : @member:size(@argument:size) {}
                int @member:size;
                static int @count:count;
            };
            int Box::@count:count = 0;
            int f(Box box) { return box.@member:size + Box::@count:count; }
            """)
        self.assert_entities()


class Overloads(EntityTest):
    def test_by_the_types_of_arguments(self):
        self.write("a.cpp", """
            struct Base {};
            struct Derived : Base {};
            struct Text { Text(const char *); };
            void @int:put(int) {}
            void @double:put(double) {}
            void @wide:put(wchar_t) {}
            void @base:put(Base *) {}
            void @text:put(Text) {}
            void f(Derived d, short s) {
                @int:put(s), @double:put(1.5), @wide:put(L'x'), @base:put(&d), @text:put("x");
            }
            """)
        self.assert_entities()

    def test_by_const_and_by_the_more_special_template(self):
        self.write("a.cpp", """
            struct S { int @plain:get() { return 0; } int @const:get() const { return 1; } };
            template <class T> void @any:take(const T &) {}
            template <class T> void @pointer:take(T *) {}
            void f(S s, const S &c) { s.@plain:get(), c.@const:get(); }
            void g(S s) { @any:take(s), @pointer:take(&s); }
            """)
        self.assert_entities()

    def test_a_prototype_and_an_inline_overload_are_two(self):
        self.write("a.h", """
            namespace n {
            int @two:open(int, int = 0);
            inline int @text:open(const char *) { return @two:open(1); }
            }
            """)
        self.write("a.cpp", '#include "a.h"\nint n::@two:open(int, int) { @text:open(""); }')
        self.assert_entities()

    def test_signed_char_in_any_order(self):
        self.write("a.cpp", """
            void @plain:put(char const &);
            void @signed:put(signed char const &);
            void f(char a, signed char b, char signed c) {
                @plain:put(a), @signed:put(b), @signed:put(c);
            }
            """)
        self.assert_entities()


class Hierarchies(EntityTest):
    def test_through_aliases_and_templates(self):
        self.write("a.cpp", """
            struct @base:Base { virtual void @run:run(int); void @plain:stop(); };
            using Alias = Base;
            struct @aliased:ByAlias : Alias { void @below:run(int); void stop(); };
            template <class T> struct @middle:Middle : Base {};
            struct Leaf : Middle<Leaf> { void @below:run(int) override; void run(char); };
            """)
        self.assert_rows(self.rows("--derived", "@base"), "@aliased", "@middle")
        self.assert_rows(self.rows("--overrides", "@run"), "@below")
        self.assertEqual(self.rows("--overrides", "@plain"), [])


class Settled(EntityTest):
    """What the language decides, though a namesake or a second overload is at hand."""

    def test_words_of_the_language_lead_to_no_far_namesake(self):
        self.write("libc/defs.h", "typedef char bool;\n#define nullptr 0\ntypedef int size_t;")
        self.write("a.cpp", "@word:bool f(@word:size_t n) { return &n == @word:nullptr; }")
        for place in self.markers["@word"]:
            self.assertEqual(self.matches(place), [], place)
        self.write("b.cpp", '#include "libc/defs.h"\n@seen:size_t n;')
        self.assertEqual(self.matches("@seen"), ["sure"])

    def test_an_overload_added_to_std_serves_its_own_type_alone(self):
        self.write("a.cpp", """
            struct A {};
            namespace std { void swap(A &a, A &b) {} }
            void f(A a, int n) { std::@own:swap(a, a); std::@other:swap(n, n); }
            """)
        self.assertEqual(self.matches("@own"), ["sure"])
        self.assertEqual(self.matches("@other"), [])

    def test_the_more_specialised_template_wins(self):
        self.write("a.cpp", """
            template <class T> struct List {};
            template <class T> void @any:wrap(const T &one) {}
            template <class T> void @list:wrap(const List<T> &all) {}
            template <class A, class B> void @two:pick(A a, B b) {}
            template <class A, class B, class... C> void @more:pick(A a, B b, C... c) {}
            template <int N> bool @wide:fits(long n) { return true; }
            template <> bool @byte:fits<8>(long n) { return true; }
            void f(List<int> list) {
                @list:wrap(list); @any:wrap(1);
                @two:pick(1, 2); @more:pick(1, 2, 3);
                @byte:fits<8>(1); @wide:fits<9>(1);
            }
            """)
        self.assert_entities()

    def test_a_variable_is_no_temporary_and_braces_make_one(self):
        self.write("a.cpp", """
            struct P { int x, y; };
            template <class T> struct Set { void @copy:add(const T &v); void @move:add(T &&v); };
            void f(Set<P *> &pointers, Set<P> &points, P *p) {
                pointers.@copy:add(p);
                points.@move:add({1, 2});
            }
            """)
        self.assert_entities()

    def test_a_trivial_type_picks_its_specialisation(self):
        self.write("a.cpp", """
            template <class T, bool = std::is_trivially_copyable<T>::value>
            struct Base { void @slow:grow(); };
            template <class T> struct Base<T, true> { void @fast:grow(); };
            struct Point { int x; Point(int); Point(const Point &) = default; };
            struct Line : Point { Point ends[2]; static std::string label; };
            struct Owner { ~Owner(); };
            struct Copier { Copier(const Copier &other) {} };
            struct Holder { int size; Owner owner; };
            struct Named : Point { std::string name; };
            void f(Base<int *> &a, Base<Line> &b) { a.@fast:grow(); b.@fast:grow(); }
            void g(Base<Holder> &a, Base<Named> &b, Base<Copier> &c) {
                a.@slow:grow(); b.@slow:grow(); c.@slow:grow();
            }
            """)
        self.assert_entities()

    def test_destructors_override_under_other_names(self):
        self.write("a.cpp", """
            struct Base { virtual ~@base:Base(); };
            struct Mid : Base {};
            struct Leaf : Mid { ~@leaf:Leaf() {} };
            struct Twig : Leaf { ~@twig:Twig() {} };
            struct Plain { ~@plain:Plain(); };
            struct Other : Plain { ~Other() {} };
            """)
        self.assert_rows(self.rows("--overrides", "@base"), "@leaf", "@twig")
        self.assert_rows(self.rows("--overrides", "@leaf"), "@twig")
        self.assertEqual(self.rows("--overrides", "@plain"), [])

    def test_a_class_defined_through_a_used_namespace(self):
        self.write("p.h", "namespace app { namespace elf { class Patch; } }")
        self.write("a.cpp", """
            #include "p.h"
            using namespace app;
            using namespace app::elf;
            class elf::Patch { int @get:get() const; int @size:size; };
            int Patch::@get:get() const { return @size:size; }
            """)
        self.assert_entities()

    def test_a_base_that_a_trait_picks_may_convert(self):
        self.write("a.cpp", """
            struct Ref { Ref(const std::string &); };
            template <class T, bool> struct Storage {};
            template <class T> struct Storage<T, true> : T {};
            template <class T> struct Option : Storage<T, (sizeof(T) > 8)> {};
            void @text:open(Ref);
            void @maker:open(std::function<int()>);
            void f(Option<std::string> &path) { @use:open(path); }
            """)
        self.assert_rows(self.rows("--def", "@use"), "@text", "@maker")

    def test_a_method_that_a_missing_file_declares(self):
        self.write("a.cpp", """
            struct Visitor {
            #include "generated.inc"
            };
            struct Other { void leaf(); };
            void Visitor::@leaf:leaf() {}
            void Visitor::root(Visitor &next) { @leaf:leaf(); next.@leaf:leaf(); }
            """)
        self.assert_entities()

    def test_headers_may_repeat_an_alias(self):
        for header in ("a.h", "b.h"):
            self.write(header, "namespace n { using @alias:Id = int; }")
        self.write("a.cpp", '#include "a.h"\n#include "b.h"\nn::@alias:Id id;')
        self.assert_entities()
