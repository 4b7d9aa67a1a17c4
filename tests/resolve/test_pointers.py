"""The functions that reach a pointer by way of the macros and functions that they are passed to."""

from support.entities import EntityTest

TIMER = """
    typedef void (*handler)(void);
    struct timer { handler @expire:expire, @cancel:cancel; };
    struct other { handler @other:expire; };
    """


class Relays(EntityTest):
    def assert_stored(self, pointer, *places):
        self.assert_rows(self.rows("--overrides", pointer), *places, match="sure")

    def test_functions_in_other_files_pass_it_on(self):
        self.write("timer.h", TIMER + """
            void setup(struct timer *t, handler on_cancel, handler on_expiry);
            static inline void start(struct timer *t, handler f) { setup(t, 0, f); }
            """)
        self.write("timer.c", """
            #include "timer.h"
            void setup(struct timer *t, handler c, handler e) { t->expire = e; t->cancel = c; }
            """)
        self.write("user.c", """
            #include "timer.h"
            void @one:one(void) {} void @two:two(void) {} void @stop:stop(void) {}
            void @three:three(void) {} void @four:four(void) {}
            void f(struct timer *t, int on) {
                setup(t, stop, one);
                start(t, (handler)&two);
                start(t, on ? three : four);
            }
            """)
        self.assert_stored("@expire", "@one", "@two", "@three", "@four")
        self.assert_stored("@cancel", "@stop")
        rows = self.rows("--overrides", "@cancel", "--path", "user.c")
        self.assert_rows(rows, "@stop")

    def test_the_use_of_a_macro_says_whose_member_it_sets(self):
        self.write("a.c", TIMER + """
            #define SET_ONCE(place, value) (*(volatile typeof(place) *)&(place) = (value))
            #define INIT(t, f) do { (t)->expire = (f); } while (0)
            #define INIT_SAFELY(t, f) SET_ONCE((t)->expire, f)
            #define INIT_DEFAULT(t) INIT(t, fallback)
            void @mine:fallback(void) {} void @mine:one(void) {} void @mine:two(void) {}
            void @theirs:three(void) {}
            void f(struct timer *t, struct other *o) {
                INIT(t, one); INIT_SAFELY(t, two); INIT_DEFAULT(t); INIT(o, three);
            }
            """)
        self.assert_stored("@expire", "@mine")
        self.assert_stored("@other", "@theirs")

    def test_a_macro_declares_the_object_and_pastes_the_name(self):
        self.write("a.c", TIMER + """
            #define INITIALISER(f) { .expire = f }
            #define DEFINE_TIMER(name) struct timer name = INITIALISER(name##_expire)
            static void @tick:tick_expire(void) {}
            static DEFINE_TIMER(tick);
            """)
        self.assert_stored("@expire", "@tick")

    def test_a_macro_brings_designators_into_a_table(self):
        self.write("a.c", TIMER + """
            #define ROW(n, f) [n] = { .expire = f }
            #define FIELDS(f) .expire = f, .cancel = 0
            void @mine:one(void) {} void @mine:two(void) {}
            void @theirs:three(void) {} void @theirs:four(void) {}
            struct timer timers[] = { ROW(1, one), { FIELDS(two) } };
            struct other others[] = { ROW(1, three), { FIELDS(four) } };
            """)
        self.assert_stored("@expire", "@mine")
        self.assert_stored("@other", "@theirs")

    def test_an_unknown_receiver_leaves_it_possible(self):
        self.write("a.c", TIMER + """
            #define INIT(t, f) ((t)->expire = (f))
            void @one:one(void) {}
            void f(void) { INIT(lost(), one); }
            """)
        self.assert_rows(self.rows("--overrides", "@expire"), "@one", match="possible")

    def test_what_is_called_or_hidden_is_not_stored(self):
        self.write("a.c", TIMER + """
            void @kept:kept(void) {} void hidden(void) {} handler maker(void) {}
            void set(struct timer *t, handler keep, handler hide, handler (*make)(void)) {
                t->expire = keep;
                t->expire = make();
                { handler hide = 0; t->expire = hide; }
            }
            void f(struct timer *t) { set(t, kept, hidden, maker); }
            """)
        self.assert_stored("@expire", "@kept")

    def test_what_is_only_tested_is_not_stored(self):
        self.write("a.c", TIMER + """
            void old(void) {} void @new:one(void) {} void @new:two(void) {} void @new:three(void) {}
            void swap(struct timer *t, handler from, handler to) {
                t->expire = t->expire == (from) ? to : 0;
            }
            void f(struct timer *t) {
                swap(t, old, one);
                swap(t, 0, old && !old ? two : 0);
                t->expire = t->cancel != old ? three ?: one : 0;
            }
            """)
        self.assert_stored("@expire", "@new")

    def test_macros_around_an_argument_and_chained_assignments(self):
        self.write("a.c", TIMER + """
            #define WRAP(f) (f)
            #define ALIAS two
            void @both:one(void) {} void @both:two(void) {}
            void set(struct timer *t, handler f) { t->expire = t->cancel = WRAP(f); }
            void f(struct timer *t) { set(t, WRAP(one)); set(t, ALIAS); }
            """)
        self.assert_stored("@expire", "@both")
        self.assert_stored("@cancel", "@both")

    def test_a_call_that_may_mean_either_overload_leaves_it_possible(self):
        self.write("a.cc", TIMER + """
            void set(timer *t, handler f) { t->expire = f; }
            void set(other *o, handler f) { o->expire = f; }
            void @one:one() { set(lost(), one); }
            """)
        for pointer in ("@expire", "@other"):
            self.assert_rows(self.rows("--overrides", pointer), "@one", match="possible")

    def test_a_method_sets_it(self):
        self.write("a.cc", """
            class Button { void (*@action:action)(); public: void bind(void (*f)()); };
            void Button::bind(void (*f)()) { action = f; }
            struct Socket { void bind(void (*)()) {} };
            void @click:click() {} void accept() {}
            void f(Button b, Socket s) { b.bind(click); s.bind(accept); }
            """)
        self.assert_stored("@action", "@click")
