"""The forms of declaration in C, C++ and their dialects: which names they define, and as what."""

from support.entities import EntityTest


class DefinitionTest(EntityTest):
    def assert_defines(self, path, text, expected):
        """Both the parser's outline and the stored tags are these `kind:name`s."""
        self.write(path, text)
        for query in (["--outline", path], ["--symbols", ""]):
            rows = [row for row in self.rows(*query) if row["path"] == path]
            found = [f"{row['kind']}:{row['name']}" for row in rows if row["role"] == "definition"]
            self.assertEqual(sorted(found), sorted(expected.split()), query)


class C(DefinitionTest):
    def test_c23(self):
        self.assert_defines("a.c", """
        [[gnu::cold]] int square(int side) [[unsequenced]] { return side * side; }
        constexpr int size = 4;
        typeof_unqual(size) copy;
        _Atomic int class;
        enum small : unsigned char { tiny };
        """, "function:square variable:size variable:copy variable:class enum:small "
                            "enumerator:tiny")

    def test_old_style(self):
        self.assert_defines("a.c", """
        static count = 0;
        int ZEXPORT deflate OF((stream s, int flush));
        typedef int (*filter) PARAMS((char *));
        main(argc, argv) char **argv; { return argc; }
        int (*pick(which))() int which; { return 0; }
        int last;
        """, "variable:count typedef:filter function:main function:pick variable:last")

    def test_old_style_parameters(self):
        self.write("a.c", "int n, s; f(@n:n, @s:s) char *@s:s; { return @s:s[@n:n]; }")
        self.assert_entities()

    def test_an_attribute_after_a_nameless_struct(self):
        self.write("a.c", """
        struct frame { struct { int @size:size; } __packed; struct { int @low:low; } __parts; };
        struct other { int size, low; };
        int f(struct frame *p) { return p->@size:size + p->__parts.@low:low; }
        """)
        self.assert_entities()

    def test_macros_around_a_type(self):
        self.assert_defines("a.c", """
        DEPRECATED(3) Lib_EXPORT(char *) copy(text_t t) { return 0; }
        STACK_OF(item)
        *items(void) { return 0; }
        typedef BOOL (WINAPI *callback)(_In_ HANDLE h);
        typedef void (^block)(int);
        char licence[] SECTION("x") = "free";
        extern const int limit = 4;
        int check(int n)
            no_throw is_pure;
        """, "function:copy function:items typedef:callback typedef:block variable:licence"
                            " variable:limit")

    def test_heads_in_the_arms_of_an_if(self):
        self.assert_defines("a.c", """
        #ifdef DEBUG
        int load(int n, int line)
        #else
        int load(int n)
        #endif
        { return n; }
        #ifdef SPLIT
        typedef struct wide {
        #else
        typedef union wide {
        #endif
            int low;
        } wide_t;
        """, "function:load function:load struct:wide union:wide member:low typedef:wide_t")

    def test_the_second_byte_of_a_character_is_no_backslash(self):
        self.write("a.c", b"// \x8b\x40\x94\x5c\nint @def:after_comment;\n"
                          b"int f(void) { return g(\"\x89\xc2\x94\x5c\"); }\n"
                          b"int @def:after_string;\n"
                          b"int h(void) { return g(\"caf\xe9\\\"}\", \"\xc3\xa9\\\"}\"); }\n"
                          b"int @def:after_latin;\n")
        self.assert_rows(self.rows("--symbols", "after_"), "@def")


class Cxx(DefinitionTest):
    def test_modules(self):
        self.assert_defines("a.cppm", """
        module;
        export module shapes.round:part;
        import std.core;
        import <vector>;
        export namespace a::inline b { int area; }
        export { struct Circle {}; }
        export using Radius = int;
        """, "namespace:a namespace:b variable:area struct:Circle typedef:Radius")

    def test_module_and_import_as_names(self):
        self.assert_defines("a.cpp", """
        struct module { void load(); };
        void module::load() {}
        import *find(int slot) { return nullptr; }
        int last() { return 2; }
        """, "struct:module method:load function:find function:last")

    def test_what_declares_nothing(self):
        self.assert_defines("a.cpp", """
        template <class T> struct Box {
            template <class U> friend class Bag;
            friend class API Sack;
        };
        template <class T> Box(T) -> Box<T>;
        MEASURE(sort)->Range(8, 64);
        """, "struct:Box")

    def test_a_variable_with_arguments_and_a_prototype(self):
        self.assert_defines("a.cpp", """
        Context context;
        Builder builder(context);
        constexpr Error failed(code);
        const Text describe(Error *, Style);
        """, "variable:context variable:builder variable:failed")

    def test_reserved_names(self):
        self.assert_defines("a.cpp", """
        template <class _It> _LIB_CONSTEXPR inline _It __fill(_It __first, tag) { return __first; }
        struct _LIB_VISIBLE __node { _LIB_HIDDEN size_t __size() const { return 0; } };
        """, "function:__fill struct:__node method:__size")

    def test_macros_for_keywords_and_bodies(self):
        self.assert_defines("a.cpp", """
        interface Shape : public Unknown { int sides; };
        class __declspec(dllexport) Window sealed { signals: Text title; };
        auto next(int n)
        RETURNS(n + 1)
        int max NO_EXPANSION () { return 1; }
        """, "struct:Shape member:sides class:Window member:title function:next function:max")

    def test_comparisons_in_template_arguments(self):
        self.write("a.cpp", """
        int n;
        struct @b:B {};
        template <int @k:k> typename enable_if<@k:k < 4, int>::type f(int @n:n) { return @n:n; }
        constexpr bool same = is_same<int, @b:B> || false;
        """)
        self.assert_entities()

    def test_an_operator_is_one_entity_however_it_is_spaced(self):
        self.write("a.h", """
        struct Date {
            bool @equal:operator == (Date) const;
            void *@new:operator new [] (size_t);
            @text:operator const char * () const;
        };
        """)
        self.write("a.cpp", """
        #include "a.h"
        bool Date::@equal:operator==(Date) const { return true; }
        void *Date::@new:operator new[](size_t) { return 0; }
        Date::@text:operator const char*() const { return 0; }
        """)
        for marker in self.markers:
            self.assert_rows(self.rows("--def", marker), marker)


class Language(DefinitionTest):
    def test_a_c_file_that_holds_cxx(self):
        self.assert_defines("a.c", """
        struct cache { int level() { return 0; } };
        """, "struct:cache method:level")

    def test_cxx_under_a_guard_leaves_a_c_file_c(self):
        self.write("a.c", """
        #ifdef __cplusplus
        #include <vector>
        #endif
        int @new:new;
        int f(void) { return @new:new; }
        """)
        self.assert_entities()
