"""Idioms that libraries build from macros."""

from support.entities import EntityTest


class Idioms(EntityTest):
    def test_a_macro_leaves_a_local_that_only_its_body_names(self):
        self.write("far/b.c", "int self;")
        self.write("a.c", """
            #define BARE(T) T *self = make()
            #define LOCALS(T) BARE(T); int length
            #define INNER(T) do { T *self; } while (0)
            struct node { int @size:size; };
            struct other { int size; };
            int f(void) { LOCALS(struct node); INNER(struct other); return self->@size:size; }
            """)
        self.assert_entities()

    def test_a_test_sees_its_fixture_without_the_framework(self):
        self.write("a.cc", """
            class Stack : public testing::Test { protected: int @depth:depth; };
            TEST_F(Stack, Grows) { @depth:depth++; }
            """)
        self.assert_entities()

    def test_a_header_counts_on_a_pasting_macro_of_its_users(self):
        self.write("base.h", "#define Join(x, y) x##y")
        self.write("table.h", """
            #define TABLE(name) typedef struct Join(Row_, name)
            TABLE(user) { int @age:age; } Row_user;
            """)
        self.write("a.c", """
            #include "base.h"
            #include "table.h"
            int f(Row_user *row) { return row->@use:age; }
            """)
        self.assert_rows(self.rows("--def", "@use"), "@age")

    def test_a_tag_that_a_macro_makes_beside_a_variable_of_its_name(self):
        self.write("a.c", """
            #define HEAD(name) struct name { void *root; }
            HEAD(@tag:keys);
            struct @use:keys keys;
            """)
        self.assert_rows(self.rows("--def", "@use"), "@tag")

    def test_a_namespace_that_a_macro_names(self):
        self.write("a.cc", "#define SPACE store\nnamespace SPACE { struct Db { int @n:n; }; }")
        self.assert_rows(self.rows("--def", "store::Db::n"), "@n")
        self.assertEqual(self.rows("--def", "other::Db::n"), [])

    def test_rows_of_a_table_that_macros_write(self):
        self.write("a.c", """
            struct option { int type; int (*@field:parse)(void); int (*check)(void); };
            #define ROW(f, g) { 1, (f), g }
            #define NAMED(f, g) { .check = g, .parse = f }
            int @stored:one(void) {}
            int @stored:two(void) {}
            int three(void) {}
            struct option options[] = { ROW(one, three), NAMED(two, three) };
            """)
        self.assert_rows(self.rows("--overrides", "@field"), "@stored")

    def test_a_quoted_signature_may_be_any_method(self):
        self.write("a.cc", """
            #define SLOT(signature) "1" #signature
            struct Panel { void @slot:clicked(); };
            void f() { connect(SLOT(@use:clicked())); }
            """)
        self.assert_rows(self.rows("--def", "@use"), "@slot")

    def test_a_constrained_template_leaves_its_rival_in_the_running(self):
        self.write("a.cc", """
            struct Big {};
            template <class T, std::enable_if_t<sizeof(T) < 1, int> = 0> void @both:assign(T);
            void @both:assign(const Big &);
            void f(Big &big) { @use:assign(big); }
            """)
        self.assert_rows(self.rows("--def", "@use"), "@both")

    def test_angle_brackets_reach_a_sibling_folder_but_for_system_headers(self):
        self.write("core/core-object.h", "")
        self.write("core/string.h", "")
        self.write("io/a.c", "#include <@own:core-object.h>\n#include <@system:string.h>")
        self.assertEqual([row["path"] for row in self.rows("--def", "@own")],
                         ["core/core-object.h"])
        self.assertEqual(self.rows("--def", "@system"), [])

    def test_a_nested_tag_in_c_is_no_member(self):
        self.write("a.c", """
            struct item { struct match { int mode; } *@member:match; };
            void *f(struct item *item) { return item->@member:match; }
            """)
        self.assert_entities()

    def test_headers_share_a_namespace_that_a_macro_opens(self):
        self.write("core.h", """
            #define BEGIN namespace lib {
            #define END }
            BEGIN
            template <class T> struct @primary:Writer {};
            END
            """)
        self.write("color.h", """
            #include "core.h"
            BEGIN
            template <class T> struct Writer<T *> : @use:Writer<T> {};
            END
            """)
        self.assert_rows(self.rows("--def", "@use"), "@primary")

    def test_attributes_between_a_macro_and_its_body(self):
        self.write("a.c", """
            #define TABLE(name, id) typedef struct Row_##name
            #define IS_SHARED
            #define ROW_TYPE(id)
            #define DEFAULT(value)
            TABLE(user, 1) IS_SHARED ROW_TYPE(2) IS_SHARED
            { int @age:age DEFAULT(0); } Row_user;
            int f(Row_user *row) { return row->@age:age; }
            """)
        self.assert_entities()
        self.assert_rows(self.rows("--refs", "Row_user.age"), "@age")

    def test_a_loop_macro_declares_its_element(self):
        self.write("a.cc", """
            struct Item { int @size:size; };
            struct Other { int size; };
            int f(std::vector<Item> items, Other @outer:item) {
                foreach (const auto &@inner:item, items)
                    use(@inner:item.@size:size);
                return @outer:item.size;
            }
            """)
        self.assert_entities()
