"""What macros define, and what they do with their arguments."""

from support.entities import EntityTest


class Arguments(EntityTest):
    def test_members_and_types_through_macros(self):
        self.write("a.c", """
            #define offset(t, m) __builtin_offsetof(t, m)
            #define owner(p, t, m) ({ void *q = (p); (t *)(q - offset(t, m)); })
            #define each(it, head, m) for (it = owner(head, typeof(*it), m); it; )
            #define self get_self()
            #define PICK(a, b, which, ...) which
            #define drop(...) PICK(__VA_ARGS__, drop2, drop1)(__VA_ARGS__)
            #define drop2(p, field) release(&(p)->field)
            struct job { int @link:link, @id:id; };
            struct task { int @tlink:link, @tid:id; };
            struct task *get_self(void);
            int f(void *head, struct job *it) {
                each(it, head, @link:link) drop(self, @tlink:link);
                return owner(head, struct job, @link:link)->@id:id + self->@tid:id;
            }
            """)
        self.assert_entities()

    def test_writes_through_macros(self):
        self.write("a.c", """
            #define STORE(x, v) (*(volatile int *)&(x) = (v))
            #define SET(x, v) STORE(x, v)
            #define LOAD(x) (*(volatile int *)&(x))
            int @def:state;
            void reset(int *);
            int f(void) { SET(@write:state, 1); reset(&@maybe:state); return LOAD(state); }
            """)
        rows = self.rows("--writes", "@def")
        self.assert_rows(rows, "@write", "@maybe")
        self.assert_has(rows, "@write", match="sure")
        self.assert_has(rows, "@maybe", match="possible")

    def test_parameters_that_pass_through_a_macro(self):
        self.write("a.c", """
            #define OPEN(...) __VA_ARGS__
            #define WRAP(name, formal, actual) int name(OPEN formal) { return call(OPEN actual); }
            int @global:size;
            WRAP(f, (int @parameter:size), (@parameter:size))
            int g(void) { return @global:size; }
            """)
        self.assert_entities()


class Members(EntityTest):
    def test_attribute_macro_after_an_anonymous_member(self):
        self.write("compiler.h", """
            #define __aligned(n) __attribute__((aligned(n)))
            #define @macro:__hot __aligned(64)
            #define UNION_ANON
            """)
        self.write("a.c", """
            struct other { int flags, low, high, kept; };
            struct s {
                struct { int @flags:flags; union { int @low:low; } UNION_ANON; } @macro:__hot;
                struct { int @high:high; } @macro:__hot @named:named;
                struct { int @inner:kept; } @data:__data;
                struct { int @outer:kept; } @macro:__hot __aligned(8);
            };
            struct s one = { .@flags:flags = 1 };
            int f(struct s *p) {
                return p->@flags:flags + p->@low:low + p->@named:named.@high:high +
                       p->@data:__data.@inner:kept + p->@outer:kept;
            }
            """)
        self.assert_entities()
        self.assert_rows(self.rows("--def", "s.flags"), self.markers["@flags"][0])
        self.assert_rows(self.rows("--def", "__hot"), self.markers["@macro"][0])
        self.assertNotIn("__hot", [row["name"] for row in self.rows("--outline", "a.c")])

    def test_macro_before_a_member_brings_members(self):
        self.write("a.c", """
            #define HEADER int type; char flags;
            #define Counted long count;
            typedef int word;
            struct other { int type, flags, count; };
            struct a { @a:HEADER word space; };
            struct b { @b:HEADER @counted:Counted struct other *next; };
            struct c { @c:HEADER union { int x; }; };
            int f(struct a *a, struct b *b, struct c *c) {
                return a->@in_a:flags + b->@in_b:type + b->@count:count + c->@in_c:flags;
            }
            """)
        for use, macro in ("in_a", "a"), ("in_b", "b"), ("count", "counted"), ("in_c", "c"):
            self.assert_rows(self.rows("--def", "@" + use), "@" + macro)
            self.assertEqual(self.matches("@" + use), ["sure"])


class Definitions(EntityTest):
    def test_members_and_locals(self):
        self.write("a.c", """
            #define BITS(name, n) unsigned long name[n]
            #define ON_STACK(name) struct s name
            struct s { BITS(@bits:mask, 2); };
            struct t { int mask; };
            int f(void) { ON_STACK(@local:one); return @local:one.@bits:mask[0]; }
            """)
        self.assert_entities()

    def test_fields_of_a_struct_that_a_macro_spells(self):
        self.write("a.h", """
            #define LINK(type) struct { struct type *next; }
            struct job { @def:LINK(job) queue; };
            struct other { int next; };
            """)
        self.write("a.c", '#include "a.h"\nvoid *f(struct job *j) { return j->queue.@use:next; }')
        self.assert_rows(self.rows("--def", "@use"), "@def", name="next")
        self.assert_has(self.rows("--refs", "@use"), "@use", match="sure")

    def test_a_function_whose_head_is_a_macros_argument(self):
        self.write("a.h", """
            #define UNUSED(head) __attribute__((unused)) head
            UNUSED(static int @twice:twice(int @n:n)) { return 2 * @n:n; }
            """)
        self.write("a.c", '#include "a.h"\nint f(void) { return @twice:twice(2); }')
        self.assert_entities()

    def test_every_name_that_twins_make(self):
        self.write("a.c", """
            #ifdef WIDE
            #define STUB(n) long wide_##n(void) { return 0; }
            #else
            #define STUB(n)
            #endif
            #ifndef WRAPPED
            #define CALL(n) long sys_##n(void) __attribute__((alias("x"))); long do_##n(void)
            #else
            #define CALL(n) STUB(n) long do_##n(void)
            #endif
            CALL(@def:read) { return 0; }
            """)
        for name in ("sys_read", "wide_read", "do_read"):
            self.assert_rows(self.rows("--def", name), "@def", role="definition")

    def test_a_pasted_argument_leads_to_what_it_names(self):
        self.write("a.c", """
            #define @id:ID_ACME_ROCKET 7
            #define DEVICE(vendor, model) ID_##vendor##_##model
            int id = DEVICE(ACME, @use:ROCKET);
            """)
        self.assert_rows(self.rows("--def", "@use"), "@id")

    def test_a_macro_that_renames_a_struct(self):
        self.write("a.c", """
            struct io { int @n:n; };
            struct other { int n; };
            #define output io
            int f(struct output *p) { return p->@n:n; }
            """)
        self.assert_entities()

    def test_a_list_that_begins_with_an_enumerator(self):
        self.write("kinds.inc", "START = BASE,\nKIND(@bad:bad_cast, 1)\nKIND(worse, 2)")
        self.write("a.c", """
            enum {
            #define KIND(name, level) name,
            #include "kinds.inc"
            };
            int n = @bad:bad_cast;
            """)
        self.assert_entities()

    def test_a_short_macro_and_one_after_an_attribute(self):
        self.write("a.cpp", """
            #define CMD(x) int do_##x(void)
            #define LOCK_NAMED(x) int x
            CMD(@run:run) { return 0; }
            EXPORT_API LOCK_NAMED(@lock:big_lock);
            """)
        self.assert_rows(self.rows("--def", "do_run"), "@run", kind="function")
        self.assert_rows(self.rows("--def", "big_lock"), "@lock", kind="variable")

    def test_lists_in_macro_bodies(self):
        self.write("a.c", """
            #define COLOURS(X) X(RED) X(GREEN)
            #define AS_ENUMERATOR(n) COLOUR_##n,
            enum colour { @colours:COLOURS(AS_ENUMERATOR) };
            #define ONE(a) a,
            #define states ONE(idle) ONE(busy)
            enum state { @states:states };
            int f(void) { return @red:COLOUR_RED + @busy:busy; }
            """)
        self.assert_rows(self.rows("--def", "@red"), "@colours", name="COLOUR_RED")
        self.assert_rows(self.rows("--def", "@busy"), "@states", name="busy")

    def test_a_list_defines_something_else_for_each_includer(self):
        self.write("list.def", """
            #ifndef CODE
            #define CODE(name)
            #endif
            #ifndef RECORD
            #define RECORD(name, kind) CODE(name)
            #endif
            RECORD(@name:first, @kind:Plain)
            #undef CODE
            #undef RECORD
            """)
        self.write("a.h", """
            namespace n {
            enum class Kinds {
            #define RECORD(name, kind) kind,
            #include "list.def"
            };
            enum class Codes {
            #define CODE(name) name,
            #include "list.def"
            };
            #define CODE(name) constexpr auto is_##name = Codes::name;
            #include "list.def"
            }
            """)
        self.write("a.cpp", """
            #include "a.h"
            void f() { g(n::Kinds::@a:Plain, n::Codes::@b:first, n::@c:is_first); }
            """)
        self.assert_rows(self.rows("--def", "@a"), "@kind", scope="n::Kinds")
        self.assert_rows(self.rows("--def", "@b"), "@name", scope="n::Codes")
        self.assert_rows(self.rows("--def", "@c"), "@name", scope="n", kind="variable")

    def test_a_class_and_a_method_that_one_macro_makes(self):
        self.write("a.cpp", """
            #define CASE_OF(base, name) \\
                struct base##_##name : base { void body(); }; void base##_##name::body()
            #define DECLARE_SIZE(T) T size() const
            #define DEFINE_SIZE(C) int C::size() const { return 1; }
            struct @fixture:Fixture { int @count:count; DECLARE_SIZE(int); };
            @size:DEFINE_SIZE(Fixture)
            int count;
            CASE_OF(Fixture, @case:Empty) { @use:count = @call:size(); }
            """)
        self.assert_rows(self.rows("--def", "@use"), "@count")
        self.assert_order(self.rows("--def", "@call"), "@size")
        derived = self.rows("--derived", "@fixture")
        self.assertEqual([row["name"] for row in derived], ["Fixture_Empty"])

    def test_editing_only_the_header_changes_the_answer(self):
        self.write("make.h", "#define MAKE_ONE(n) int old_##n(void)")
        self.write("a.c", '#include "make.h"\nMAKE_ONE(@def:thing) { return 0; }')
        self.assert_rows(self.rows("--def", "old_thing"), "@def")
        self.write("make.h", "#define MAKE_ONE(n) int newer_##n(void)")
        self.assert_rows(self.rows("--def", "newer_thing"), "@def")
        self.assertEqual(self.rows("--def", "old_thing"), [])

    def test_a_macro_ends_at_its_undef(self):
        self.write("a.c", """
            #define @one:STEP 1
            int a = @one:STEP;
            #undef @one:STEP
            #define @two:STEP 2
            int b = @two:STEP;
            """)
        self.assert_entities()


class Indirect(EntityTest):
    def test_an_alias_of_a_macro_has_its_type(self):
        self.write("a.c", """
            struct port { int @port:id; };
            struct card { int id; struct port *ports; };
            #define port_of(card, n) (&(card)->ports[n])
            #define old_port_of port_of
            int f(struct card *card) { return old_port_of(card, 0)->@port:id; }
            """)
        self.assert_entities()

    def test_a_name_pasted_from_a_number_or_from_another_body(self):
        self.write("bits.h", """
            #define OPS(type) static int type##_get_bits(int v) { return v; }
            #define SIZED(size) OPS(u##size)
            SIZED(@number:32)
            #define ATTRIBUTE(name) int attribute_##name
            #define RATE() ATTRIBUTE(rate)
            """)
        self.write("a.c", """
            #include "bits.h"
            static @body:RATE();
            int f(void) { return @call:u32_get_bits(@use:attribute_rate); }
            """)
        self.assert_rows(self.rows("--def", "@call"), "@number")
        self.assert_rows(self.rows("--def", "u32_get_bits"), "@number")
        self.assert_rows(self.rows("--def", "@use"), "@body")

    def test_a_twin_may_lie_in_a_header_of_its_own(self):
        self.write("lock.h", """
            #ifndef REAL_TIME
            static inline void @take:take(void) {}
            #define @init:INIT(x) x
            #else
            #include "lock_rt.h"
            #endif
            """)
        self.write("lock_rt.h", "static inline void @take:take(void) {}\n#define @init:INIT(x) x")
        self.write("a.c", '#include "lock.h"\nvoid f(void) { @take:take(); @init:INIT(1); }')
        self.assert_entities()

    def test_an_argument_that_is_pasted_into_the_name_of_a_macro(self):
        self.write("far/b.c", "int link;")
        self.write("a.c", """
            #define @macro:wants_link(p) ((p) & 1)
            #define say(p, topic) if (wants_##topic(p)) (p)++
            void f(int p) { say(p, @use:link); }
            """)
        self.assert_rows(self.rows("--def", "@use"), "@macro")

    def test_an_item_of_a_list_is_read_where_its_argument_is_used(self):
        self.write("pairs.def", "PAIR(@old:LOAD, @new:PLOAD)")
        self.write("a.cpp", """
            enum class Old { @old:LOAD };
            enum class New { @new:PLOAD };
            bool is_old(Old code) {
            #define PAIR(a, b) if (code == Old::a) return true;
            #include "pairs.def"
            #undef PAIR
            }
            New renewed(Old code) {
            #define PAIR(a, b) if (code == Old::a) return New::b;
            #include "pairs.def"
            #undef PAIR
            }
            """)
        self.assert_entities()

    def test_an_alias_among_members_has_their_scope(self):
        self.write("a.c", """
            struct sock {
                struct { int code; } common;
            #define @alias:state common.code
            };
            struct other { int state; };
            """)
        self.assert_rows(self.rows("--def", "sock.state"), "@alias")

    def test_a_weak_stub_that_a_macro_makes_comes_last(self):
        self.write("calls.h", """
            #define __weak __attribute__((__weak__))
            #define STUB(name) __weak long sys_##name(void) { return missing(); }
            #define CALL(name) long sys_##name(void)
            """)
        self.write("a.c", '#include "calls.h"\nSTUB(@stub:advise);')
        self.write("mm/deep/b.c", '#include "calls.h"\nCALL(@real:advise) { return work(); }')
        self.assertEqual(
            [row["path"] for row in self.rows("--def", "sys_advise")], ["mm/deep/b.c", "a.c"])

    def test_a_macro_is_passed_by_its_name(self):
        self.write("far/b.c", "int ITEM;")
        self.write("a.c", """
            #define LIST(each) each(1) each(2)
            #define @item:ITEM(n) n,
            #define ALIAS @item:ITEM
            int values[] = { LIST(@item:ITEM) };
            """)
        self.assert_entities()

    def test_a_body_sees_the_place_where_it_is_written(self):
        self.write("a.cpp", """
            #define EARLY() emit(0)
            struct Other { int size; };
            struct Node { int @size:size; };
            struct Writer { int @emit:emit(int); int visit(Node *); };
            int Writer::visit(Node *@node:node) {
            #define VISIT() @emit:emit(@node:node->@size:size)
                return VISIT() + EARLY();
            }
            """)
        self.assert_entities()
        self.assertEqual(self.matches("a.cpp:1:17"), ["possible"])
