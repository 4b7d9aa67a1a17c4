"""The functions that flow into a pointer, and the calls that may reach them through it."""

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


class BothWays(EntityTest):
    """Each @f is a function that the one @call may reach, and no other is."""

    def assert_reached(self, *names):
        self.assertEqual(len(self.markers["@f"]), len(names))
        for function in self.markers["@f"]:
            rows = self.rows("--callers", function, "--indirect")
            self.assert_rows(rows, "@call", match="possible")
        rows = self.rows("--callees", "fire", "--indirect")
        self.assertEqual(sorted(row["name"] for row in rows if "through" in row), sorted(names))

    def test_a_result_and_a_void_pointer(self):
        self.write("a.c", TIMER + """
            static void *kept;
            void @f:one(void) {} void @f:two(void) {} void needs(int a, int b) {}
            void keep(void) { kept = (void *)one; kept = needs; }
            handler choose(int on) { if (on) return two; return (handler)kept; }
            void fire(void) { handler h = choose(1); @call:h(); }
            """)
        self.assert_reached("one", "two")

    def test_macros_read_and_write_a_member_of_a_union(self):
        self.write("a.c", TIMER + """
            union value { handler f; long n; };
            #define slot(v) ((v)->f)
            #define checked(c, e) ((void)(c), (e))
            #define function_of(v) checked(v, slot(v))
            #define set(v, x) { union value *io = (v); slot(io) = (x); }
            #define ONCE(x) ({ typeof(x) copy = (x); copy; })
            void @f:one(void) {}
            void push(union value *v) { set(v, one); }
            void fire(handler f) { (*@call:f)(); }
            void call(union value *v) { fire(ONCE(function_of(v))); }
            """)
        self.assert_reached("one")

    def test_a_table_of_a_struct_without_a_name(self):
        self.write("a.c", """
            int @f:zip(int n) {} int @f:tar(int n) {} int other(int n) {}
            static const struct { const char *name; int (*set)(int), (*unset)(int); } names[] = {
                { "zip", zip, other }, { "tar", tar },
            };
            int fire(int i) { return (names[i].@call:set)(i); }
            """)
        self.assert_reached("tar", "zip")

    def test_a_member_has_the_name_of_a_macro_of_some_builds(self):
        self.write("a.c", """
            #ifdef WINDOWS
            #define close windows_close
            #endif
            struct filter { int (*close)(int); };
            int @f:finish(int n) {}
            void set(struct filter *f) { f->close = finish; }
            int fire(struct filter *f) { return (f->@call:close)(1); }
            """)
        self.assert_reached("finish")

    def test_a_macro_calls_a_local_that_it_is_not_given(self):
        self.write("a.c", """
            #define WRITE() put(1)
            void @f:narrow(int n) {}
            void fire(void) { void (*put)(int) = narrow; @call:WRITE(); }
            """)
        self.assert_reached("narrow")

    def test_constructors_and_containers(self):
        self.write("a.cc", """
            void @f:one() {} void @f:two() {} void @f:three() {}
            struct Job {
                Job(std::function<void()> f) : done(std::move(f)) {}
                std::function<void()> done;
            };
            std::vector<std::function<void()>> hooks;
            void add() { Job job(one); new Job(two); hooks.push_back(three); }
            void fire(Job &job) { hooks.push_back(job.done); for (auto &h : hooks) @call:h(); }
            """)
        self.assert_reached("one", "three", "two")

    def test_a_pointer_to_a_method(self):
        self.write("a.cc", """
            struct Main { int @f:clean() {} int other() {} };
            struct Tool { const char *name; int (Main::*func)(); };
            const Tool tools[] = { { "clean", &Main::clean } };
            int fire(Main main, const Tool *tool) { return (main.*tool->@call:func)(); }
            """)
        self.assert_reached("clean")
