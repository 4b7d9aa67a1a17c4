"""What a statement declares, and what it only uses."""

from support.entities import EntityTest


class Uses(EntityTest):
    def test_operators_that_are_words(self):
        self.write("a.cpp", """
        bool pass(bool @open:open, bool @paid:paid) {
            if (@open:open and @paid:paid) return true;
            while (@open:open or not @paid:paid) @open:open = false;
            return @open:open xor (@paid:paid);
        }
        """)
        self.write("b.c", """
        struct gate { int @and:and; };
        typedef int word;
        word @xor:xor(struct gate *g) { word @or:or = g->@and:and; return @or:or; }
        int g(int x, int @y:y) { if (x and @y:y) return @xor:xor(0); return 0; }
        """)
        self.assert_entities()

    def test_expressions_that_look_like_declarations(self):
        self.write("a.cpp", """
        bool @run:run(int);
        struct @point:Point { bool ok; };
        int f(int a, int @b:b) {
            for (; a && @b:b;) a & @b:b;
            a && @run:run(@b:b);
            if (a && @point:Point{}.ok) return 0;
            return ({ a++; a * @b:b; });
        }
        """)
        self.assert_entities()

    def test_a_word_before_a_statement(self):
        self.write("a.cpp", """
        #define DISCARD (void)
        int @load:load(int);
        Task f(int @slot:slot) {
            co_await @load:load(@slot:slot);
            co_yield @slot:slot;
            emit @load:load(@slot:slot);
            DISCARD @load:load(@slot:slot);
            BEGIN_UNLOCKED
            @slot:slot = @load:load(1);
            END_UNLOCKED
            @load:load(2);
        }
        """)
        self.assert_entities()
        self.assertEqual(len(self.rows("--callers", "load")), 5)

    def test_calls_in_brackets(self):
        self.write("a.cu", """
        struct Table { int (*open)(int); };
        template <class T> __global__ void blur(T *);
        void f(Table *t, float *p) {
            (t->@open:open)(1), (*t->@open:open)(2);
            @blur:blur<<<1, 256>>>(p);
            @blur:blur<float><<<dim3(1, 2), 256>>>(p);
        }
        """)
        self.assert_has(self.rows("--refs", "open"), "@open", role="call")
        self.assert_rows(self.rows("--callers", "blur"), "@blur", in_="f")


class Locals(EntityTest):
    def test_in_c(self):
        self.write("a.c", """
        int a, b, c, d, e, g;
        int f(void) {
            _Atomic(int) @a:a = 0;
            unsigned _BitInt(7) @b:b;
            byte (*@c:c)[16];
            owned(Error) @d:d = 0;
            Image
                @e:e;
            register @g:g;
            return @a:a + @b:b + @c:c[0][0] + !@d:d + @e:e + @g:g;
        }
        """)
        self.assert_entities()

    def test_after_blocks_with_other_heads(self):
        self.write("a.cpp", """
        int a, b, c, d, e;
        int f() {
            __try { g(); } __finally { g(); }
            int @a:a;
            forever { g(); }
            int @b:b;
            if consteval { int @c:c; return @c:c; }
            if (Node * @e:e{find()}) g(@e:e);
            for (auto all = list(); auto &@d:d : all) g(@d:d);
            return @a:a + @b:b;
        }
        """)
        self.assert_entities()

    def test_lambdas_and_handlers(self):
        self.write("a.cpp", """
        struct Item {};
        int a, b, c, d, e;
        struct Box {
            Box() : call([](int @a:a) { return @a:a; }) {}
            void set(Call to = [](int @b:b) { return @b:b; });
            Call call;
        };
        void f() try {
            auto twice = []<class @item:Item, class U>(@item:Item @c:c) { return @c:c; };
            auto later = [@d:d{1}] mutable { return @d:d; };
        } catch (const Error &@e:e) { log(@e:e); }
        """)
        self.assert_entities()

    def test_the_parameters_of_a_function_type(self):
        self.write("a.cpp", """
        int @node:node, @code:code;
        void visit(function<bool(Node *node, int code)> each);
        void (*handler(int))(int code);
        bool f(int a) { return a < g(a * @node:node) > @code:code; }
        """)
        self.assert_entities()

    def test_functions_in_the_body_of_a_macro(self):
        self.write("a.cpp", """
        int i, m, p;
        #define GET(C, V) V *C::get(unsigned @i:i) const { return op(@i:i); }
        #define IS(C) template <> struct is<C##Id> { bool test(const M &@m:m) { return @m:m.x; } };
        #define READ(n) static int read_##n(struct s *@p:p) { return @p:p->x; }
        """)
        self.assert_entities()

    def test_attributes_in_the_body_of_a_macro(self):
        self.write("a.c", "#define @def:USED used\n#define KEPT NO_INLINE @use:USED")
        self.assert_rows(self.rows("--def", "@use"), "@def")
