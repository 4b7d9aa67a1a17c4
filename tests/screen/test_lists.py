"""The List: its questions, its trees, folding and filters."""

import subprocess

from session import ENTER, ESC, TAB, BrowserTest


class Rows(BrowserTest):
    def setUp(self):
        super().setUp()
        self.write_queue()

    def references(self):
        wend = self.open("@length_read").press("r").see(r"queue.length  2/4 in 3 files ─+$")
        return wend.press("gg").see("1/4")

    def test_references_are_previewed_and_back_returns_to_where_the_reader_was(self):
        wend = self.references().at("@length_main", preview=True)
        wend.see(r"q->length\+\+; +write  in queue_push\(\)", "int length; +member in queue")
        wend.press("jj").at("@length_write", preview=True).press(ENTER).at("@length_write")
        wend.press("<").at("@length_read").see("3/4").press("j").at("@length_def", preview=True)
        wend.press("<").at("@length_read").miss("References").press(">").see("4/4")

    def test_next_row_and_previous_row_stay_in_source(self):
        wend = self.references().press(ENTER).at("@length_main")
        wend.press("2J").at("@length_write").press("K").at("@length_read")
        wend.press("9J").at("@length_def").press("J").see("last row")

    def test_cancel_returns_to_source(self):
        self.references().press("G").at("@length_def", preview=True).press(ESC).at("@length_read")

    def test_name_references_include_namesakes(self):
        self.open("@length_read").press("R").see("References  length  2/6 in 3 files")

    def test_definitions_come_before_declarations(self):
        self.open("@push_call").press("d").see(r"^> queue.c:4 .*\n  queue.h:7 ")

    def test_writes(self):
        self.open("@length_read").press("a").see("Writes  queue.length  1/1").at(
            "@length_write", preview=True
        )
        self.open("@limit").press("a").see("Nothing in the tree writes limit")

    def test_nothing_calls_a_function_only_if_that_is_sure(self):
        self.write("a.c", """
            static void @start:start(void) {}
            void other(void) __attribute__((alias("start")));
            static void @spare:spare(void) {}
            """)
        self.open("@spare").press("c").see("Nothing in the tree calls spare$")
        self.open("@start").press("c").see("No call of start was found, but an attribute")
        self.open("@start").press(ENTER).see("No reference to start was found, but an attribute")
        wend = self.start("--print", "--callers", "start")
        wend.see("no call of start was found, but an attribute")

    def test_the_title_says_when_there_may_be_more_rows(self):
        self.write("d.h", "#define DEFINE(name) int name;\nDEFINE(many)")
        for number in range(30):
            self.write(f"m{number}.c", "static int many;")
        wend = self.start("--symbols", "many").see("1/30").press("\t")
        wend.see("Symbols  many .* may be incomplete$", "those that macros make are left out")

    def test_a_function_without_callers_points_to_its_references(self):
        self.write("timer.c", "static void @tick:tick(void) { }\nvoid (*hook)(void) = tick;")
        wend = self.open("@tick").press("c")
        wend.see("No call of tick was found, but its address is taken at timer.c:2\n r on its name")
        wend.press("r").see("References  tick  1/2")
        self.start("-c", "zebra").see("Nothing in the tree defines zebra").miss("Its address")

    def test_a_narrow_row_keeps_its_name_and_whole_words_of_its_note(self):
        name = "transmit_one_frame_on_the_second_ring"
        path = "drivers/net/ethernet/vendor/card/netdev.c"
        self.write(path, f"static long {name}(int a);\nstatic long {name}(int a) {{ }}")
        self.start(name).see(rf"^> \S+:2 .*{name}", rf"^  \S+:1 .*{name}").miss("fun.*…")
        self.start("queue_push", size=(50, 24)).see("^  queue.h:7 .*  declaration$")

    def test_an_oops_keeps_every_frame_and_opens_at_the_calls(self):
        self.write("a.c", """
            void @crash:crash(void) { }
            static void inlined(void) { crash(); }
            void stale(void) { }
            void middle(void)
            {
                stale();
                @via:inlined();
            }
            void outer(void) { stale(); @direct:middle(); }
            """)
        frames = "dump+0x1, crash+0x9d/0x150, ? stale+0x3/0x4, middle+0x5/0x6 [m], outer+0x7/0x8"
        log = self.write(self.top / "log", "".join(f"[1.5] {f}\n" for f in frames.split(", ")))
        with log.open() as stdin:
            wend = self.start("-", stdin=stdin)
        wend.see("Places  2/5, 1 not in the tree").at("@crash", preview=True)
        wend.see(r"a.c:3  \? stale\+0x3/0x4$", r"a.c:7  middle\+0x5/0x6 \[m\]$")
        wend.styled("dump+0x1", "dump", dim=True)
        wend.press("jj").at("@via", preview=True).press("j").at("@direct", preview=True)
        wend.press("gg" + ENTER).see("This frame is not in the tree")

    def test_a_trace_names_its_frames_and_their_doubts(self):
        self.write("one/a.c", "static void probe(void) { }")
        self.write("two/a.c", "static void probe(void) { }")
        trace = "probe+0x1/0x2\n#1 0x4f in queue_push /ci/queue.c:8:8\n"
        wend = self.open("@main").press(f"\x1b[200~{trace}\x1b[201~")
        wend.see(r"^> one/a.c:1 +probe\+0x1/0x2: likeliest of 2\n  queue.c:8 +queue_push$")
        wend.see(r"queue_push\n\? two/a.c:1")

    def test_includers(self):
        self.open("@length_def").press("U").see("Includers  queue.h  1/2 in 2 files")

    def test_a_row_that_may_be_a_namesake_is_marked(self):
        self.write("z.c", '#include "queue.h"\nint f(void) { return mystery()->length; }')
        wend = self.open("@length_read").press("r").see("5 in 4 files, 1 possible")
        wend.press("Gk").see(r"^\? +2 int f").press("&match:p" + ENTER).see("1/1 in 1 file")

    def test_filter(self):
        wend = self.references()
        wend.press("&!app/").see("/3 in 2 files").press(" role:write" + ENTER).see("1/1 in 1 file")
        wend.at("@length_write", preview=True).press("&LIMIT").see("keeps none of 4")
        wend.press(ESC).see("&!app/ role:write  1/1").press("&*.h" + ENTER).see("1/1", "member in")
        wend.press("&" + ENTER).see("4/4").press("&role:read" + ENTER).see("A role is")

    def test_fold(self):
        wend = self.references().press("jh").see("^> ▸ queue.c  2").miss("write  in")
        wend.press("l").see("write  in")
        wend.press("x").see("▸ app/main.c  1\n> ▸ queue.c  2\n.*queue.h")
        wend.press("x").see("write  in").press("]").at("@length_def", preview=True)

    def test_next_section_and_previous_section(self):
        self.write("z.c", "int f(void) { return mystery()->@vague:length; }")
        wend = self.open("@length_read").press("r").see("1 possible ─+$").press(")")
        wend.at("@vague", preview=True).press(")").see("no section below")
        wend = self.open("@push_def").press(ENTER).see(r"\) section").press(")")
        wend.at("@push_decl", preview=True).press("(").at("@push_call", preview=True)

    def test_searching_the_list(self):
        self.references().press("/write" + ENTER).at("@length_write", preview=True)

    def test_a_cut_line_keeps_its_match_and_a_long_path_loses_its_middle(self):
        path = "first/" + "middle/" * 14 + "last.c"
        self.write(path, "int " + "padding, " * 100 + "needle, " + "more, " * 50 + "end;")
        self.start("-r", "needle").see("^ first/.*….*/last.c$", "^> +1 ….*, needle, .*…")

    def test_a_large_list_streams_and_the_selection_stays(self):
        for number in range(40):
            self.write(f"many/{number:02}.c", "void f(void) {\n" + "busy();\n" * 500 + "}\n")
        wend = self.start("-r", "busy").see(r"busy  1/\d\d")
        wend.press("3j").see("4/20000 in 40 files ─+$")
        wend.at("many/00.c:5:1", preview=True).press("G").see("20000/20000", "^ many/39.c$")

    def test_places_from_standard_input(self):
        said = "warning: " + "very " * 11 + "odd"
        text = f"queue.c:8:8: {said}\nCall Trace:\n fill+0x9d/0x150\n"
        with subprocess.Popen(["printf", text], stdout=subprocess.PIPE) as tool:
            wend = self.start("-", stdin=tool.stdout).at("@length_write", preview=True)
        wend.see("^> queue.c:8 +warning: very", rf"^ {said}\Z", "1/2")
        wend.press("j").at("@fill_def", preview=True).press(TAB).at("@length_write")

    def test_the_first_error_is_selected(self):
        text = "".join(f"queue.c:{n % 5 + 1}:1:   required from error{n}\n" for n in range(30))
        text += "queue.c:8:8: fatal error: first\nqueue.c:2:1: error: second\n"
        with subprocess.Popen(["printf", text], stdout=subprocess.PIPE) as tool:
            wend = self.start("-", stdin=tool.stdout).at("@length_write", preview=True)
        wend.see("^> queue.c:8 +fatal error: first", "31/32").press("k").see("30/32")
        wend = self.open("queue.c:1:1").press(f"\x1b[200~{text}\x1b[201~")
        wend.see("^> queue.c:8 +fatal error: first", "31/32")


class Trees(BrowserTest):
    def setUp(self):
        super().setUp()
        self.write(
            "a.c",
            """
            struct ops { int (*@read:read)(void); };
            int odd(int n);
            int @even:even(int n) { return n ? @odd_call:odd(n - 1) : 1; }
            int odd(int n) { return n ? even(n - 1) : 0; }
            static int @disk:disk_read(void) { return odd(3); }
            struct ops disk = {.read = disk_read};
            int @fetch:fetch(struct ops *@argument:ops) { return ops->read(); }
            """,
        )
        self.write(
            "b.cpp",
            """
            struct @base:Base { virtual void @run:run(); };
            struct Middle : Base { void run() override; };
            struct @leaf:Leaf : Middle { void @leaf_run:run() override {} };
            void drive(Base *b) { b->run(); }
            """,
        )

    def test_callers_open_level_by_level_and_cycles_are_marked(self):
        wend = self.open("@even").press("c").see("Callers  even", "^> ▸ odd ")
        wend.press("l").see("^> ▾ odd .*\n    ↺ even +cycle.*\n    ▸ disk_read")
        wend.press("l").at("@odd_call", preview=True).press("ljl").see(r"^\? +▸ fetch")
        wend.press("hhh").see("^> ▸ odd ").miss("▸ disk_read")

    def test_callees_open_through_a_pointer_member(self):
        wend = self.open("@argument").press("C").see("Callees  fetch", "^> ▸ read ")
        wend.press("l").see("^    ▸ disk_read").press("jl").see("^      ▸ odd")

    def test_a_function_that_is_passed_to_a_setter_has_the_calls_of_the_pointer(self):
        self.write(
            "c.c",
            """
            struct timer { void (*expire)(void); };
            void setup(struct timer *t, void (*f)(void)) { t->expire = f; }
            #define START(t, f) setup(t, f)
            void @tick:tick(void) {}
            void begin(struct timer *t) { START(t, tick); }
            void fire(struct timer *t) { t->expire(); }
            """,
        )
        self.open("@tick").press("c").see(r"^>\?▸ fire")

    def test_a_node_is_one_function_with_its_class_and_opens_into_its_calls(self):
        self.write("tests/t.cc", "void put();\nvoid check() { put(); }")
        self.write("z.cc", """
            void @put:put() {}
            struct Batch { void apply(); };
            void Batch::apply() {
                put(); put();
                @second:put();
            }
            """)
        wend = self.open("@put").press("c").see(r"^> ▸ Batch::apply ×2 .*z.cc:4\n  ▸ check ")
        wend.press("l").see(r"^ +put\(\); put\(\); +z.cc:4\n +put\(\); +z.cc:5")
        wend.press("jj" + ENTER).at("@second")

    def test_macros_come_last_among_callees_and_can_be_hidden(self):
        self.write("m.c", """
            #define likely(x) (x)
            int ready(void);
            int @poll:poll_once(void) { return likely(1) && ready(); }
            """)
        wend = self.open("@poll").press("C").see("^> ▸ ready .*\n  ▸ likely ")
        wend.press("&!is:macro" + ENTER).see("▸ ready").miss("▸ likely")

    def test_routes_lead_to_a_function_that_is_picked(self):
        wend = self.open("@argument").press("P").see("Route to").press("odd" + ENTER)
        wend.see("Routes  fetch to odd  1/1 ", r"^>\? +1  disk_read  through read .*\n +odd ")
        self.start("odd", "--to", "fetch").see("No calls lead from odd to fetch")

    def test_a_route_starts_at_the_row_that_is_previewed(self):
        wend = self.open("@argument").press("d").at("@argument", preview=True)
        wend.press("P").see("Route to").press("odd").see("^> odd ").press(ENTER)
        wend.see("Routes  fetch to odd  1/1 ")

    def test_a_construction_opens_and_overloads_are_apart_among_callees(self):
        self.write("t.cc", """
            void arm(); void by_int(); void by_none();
            struct Timer { Timer(int) { arm(); }
                void set(int) { by_int(); } void set() { by_none(); } };
            void @boot:boot() {
                Timer t(1);
                t.set(1);
                t.set();
            }
            """)
        wend = self.open("@boot").press("Cz").see("Callees  boot  1/3").press("l").see("▸ arm ")
        wend.press("Gl").see("▸ by_none ").miss("▸ by_int")

    def test_what_the_tree_lacks_comes_last_among_callees_and_does_not_open(self):
        self.write("u.c", "void own(void) {}\nvoid @user:user(void) { puts(); own(); }")
        self.open("@user").press("C").see(r"^> ▸ own .*\n    puts ")

    def test_a_file_that_goes_by_its_folder_keeps_that_in_a_short_path(self):
        self.write("the_project/of_great_length/inner/parser/__init__.py", "def parse(): pass")
        self.write("a.py", "def parse(): pass")
        self.start("parse").see("^. …/inner/parser/__init__.py:1 ")

    def test_an_override_has_the_calls_of_its_base_as_possible_callers(self):
        self.open("@leaf_run").press("c").see(r"^>\?▸ drive")

    def test_derived_classes_overrides_and_stored_functions(self):
        wend = self.open("@base").press("i").see("Derived  Base", "▸ Middle")
        wend.press("l").see("^    ▸ Leaf").press("j" + ENTER).at("@leaf")
        self.open("@run").press("i").see("Overrides  Base::run  1/2", "▸ Leaf::run +b.cpp:3")
        self.open("@read").press("i").see("▸ disk_read").at("@disk", preview=True)

    def test_a_filter_selects_what_it_matches_below_an_open_node(self):
        wend = self.open("@even").press("cl").see("▸ disk_read").press("&disk_" + ENTER)
        wend.see("^  ▾ odd .*\n>   ▸ disk_read")

    def test_keys_that_are_typed_ahead_wait_for_each_level(self):
        self.open("@base").press("ilj" + ENTER).at("@leaf")

    def test_bases(self):
        self.open("@leaf").press("I").see("▸ Middle").press("l").see("^    ▸ Base")
        self.open("@leaf_run").press("I").see("Bases  Leaf::run  1/2")
