"""What names look like, what Definition shows, and where Enter leads."""

from session import BACKSPACE, ENTER, ESC, BrowserTest, ctrl


class Links(BrowserTest):
    def setUp(self):
        super().setUp()
        self.write_queue()
        self.write("one/hook.c", "int @hook_one:hook(void) { return 1; }")
        self.write("two/hook.c", "int @hook_two:hook(void) { return 2; }")
        self.write(
            "user.c",
            """
            static int used(void) { return @hook_call:hook(); }
            int @spare:spare(void) { return used() + outside(); }
            """,
        )

    def test_a_name_opens_on_its_definition(self):
        wend = self.start("queue_push").at("@push_def")
        wend.see(r"\A queue.c › queue_push\(\)", "Definitions  queue_push  1/2", "Enter follow")

    def test_the_four_styles(self):
        wend = self.open("user.c:1:1")
        wend.styled("used() +", "used", underscore=True, bold=False, italics=False)
        wend.styled("int used", "used", bold=True, underscore=False)
        wend.styled("hook()", "hook", underscore=True, italics=True, fg="magenta")
        wend.styled("int spare", "spare", dim=True, bold=False)
        wend.styled("outside()", "outside", underscore=False, bold=False, dim=False)

    def test_only_what_is_surely_unused_is_dim(self):
        self.write("a.c", """
            static int aliased(void) { return 0; }
            int other(void) __attribute__((alias("aliased")));
            static int size_show(void) { return 0; }
            #define SHOW(name) name##_show()
            int main(int count) { return SHOW(size); }
            static int forgotten(void) { return 0; }
            """)
        wend = self.open("a.c:1:1").styled("int forgotten", "forgotten", dim=True)
        for word in ("aliased", "size_show", "main", "count"):
            wend.styled(f"int {word}", word, dim=False, bold=True)

    def test_an_operator_and_auto_are_links(self):
        self.write("a.cc", """
            struct @type:Sum { int n; };
            Sum operator+(Sum a, Sum b);
            Sum @plus:operator+(Sum a, Sum b) { return a; }
            int f(Sum a, Sum b, int @count:count)
            {
                @auto:auto c = a @sign:+
                    b;
                return 1 @builtin:+ count;
            }
            """)
        self.open("@sign").see("Definition  a.cc:3").press(ENTER).at("@plus")
        self.open("@sign").press("r").see(r"References  operator\+  3/3")
        self.open("@sign").press("=").see(r"operator\+ at a.cc:6 means")
        self.open("@auto").press(ENTER).at("@type")
        self.open("@builtin").press(ENTER).at("@count")

    def test_the_four_styles_differ_without_colour(self):
        wend = self.open("user.c:1:1", env={"NO_COLOR": "1"})
        wend.styled("used() +", "used", underscore=True, bold=False)
        wend.styled("hook()", "hook", underscore=True, bold=True, fg="default")
        wend.styled("int spare", "spare", dim=True).styled("int used", "used", bold=True)
        self.assertNotRegex(wend.raw, rb"\x1b\[[0-9;]*[34][0-8]m")

    def test_occurrences_of_the_entity_are_highlighted_and_its_namesakes_are_not(self):
        wend = self.open("@length_read").styled("q->length++", "length", bg="cyan")
        wend.styled("o->length", "length", underscore=True, bg="default")

    def test_definition_follows_the_cursor_with_the_comment_above(self):
        wend = self.open("@length_read")
        wend.see(r"Definition  queue.h:3  member in queue: int .*\n.*waiting.*\n +3 +int length")
        wend.press("2w").see("Definition  queue.h:4 ")

    def test_a_long_comment_keeps_its_opening_and_the_definition(self):
        details = "".join(f" * detail {number}\n" for number in range(30))
        self.write("long.h", f"/**\n * Summary.\n{details} */\nstatic int\nlonger(void) {{}}\n")
        self.write("long.c", '#include "long.h"\nint f(void) { return @call:longer(); }')
        self.open("@call").see(r"Definition.*\n +2  \* Summary", r"static int\n +35 longer")

    def test_follow_back_and_forward(self):
        wend = self.open("@push_call").press(ENTER).at("@push_def")
        wend.press("<").at("@push_call").press(">").at("@push_def")
        wend.press(BACKSPACE).at("@push_call").press(ctrl("o")).see("Nothing to go back to")
        wend.press("gd").at("@push_def").press(">").see("Nothing to go forward to")

    def test_back_restores_the_scroll(self):
        self.write("far.c", "int far;\n" + "\n" * 80 + "int *p = &@use:far;\n" + "\n" * 80)
        wend = self.open("@use").press("9j9k").see(r"\A.*\n +79$")
        wend.press(ENTER).at("far.c:1:5").press("<").at("@use").see(r"\A.*\n +79$")

    def test_an_include_leads_to_its_file(self):
        self.open("@include").press(ENTER).at("queue.h:1:1")

    def test_a_declaration_leads_to_its_definition(self):
        self.open("@push_decl").press(ENTER).at("@push_def")

    def test_several_definitions_are_listed(self):
        wend = self.open("@hook_call").see("1 of 2").press(ENTER).see("Definitions  hook  1/2")
        wend.at("@hook_one", preview=True).press("j" + ENTER).at("@hook_two")

    def test_a_definition_lists_its_relations_in_sections(self):
        self.open("@push_def").press(ENTER).see("References").press("z").see(
            r"^References \(1\)\n app/main.c\n.*queue_push.*\nDeclarations \(1\)\n queue.h"
        )
        self.write(
            "s.cpp",
            """
            struct @shape:Shape { virtual int @area:area() { return 0; } };
            struct Disc : Shape { int area() override { return 3; } };
            int total(Shape &s) { return s.area(); }
            """,
        )
        self.open("@shape").press(ENTER).see(r"^Derived classes \(1\)\n s.cpp\n.*struct Disc")
        self.open("@area").press(ENTER).see(r"^References \(1\)", r"^Overrides \(1\)")

    def test_a_tag_lists_the_references_to_its_typedef(self):
        self.write("t.c", "typedef struct @tag:Job { struct Job *next; } Job;\nJob *a;\nJob *b;")
        self.open("@tag").press(ENTER).see("References").press("z").see(
            r"^References \(1\)", r"^References to its typedef \(2\)\n t.c\n.*Job \*a"
        )

    def test_an_unknown_name_is_told_with_all_of_its_scope(self):
        self.start("outer::Inner::zebra").see("Nothing in the tree defines outer::Inner::zebra")

    def test_an_unreferenced_definition_says_so(self):
        self.open("@spare").press(ENTER).see("Nothing in the tree refers to spare").at("@spare")

    def test_an_unknown_name_says_so_and_offers_near_names(self):
        wend = self.open("@unknown").see("Nothing in the tree defines queue_pusj")
        wend.press(ENTER).see("^Near names").press(ENTER).at("@push_def")
        self.start("queue_psuh").see("Nothing in the tree defines queue_psuh", "int queue_push")

    def test_explain(self):
        wend = self.open("@length_read").press("=")
        wend.see("Why this answer", "length at queue.c:6 means", "sure  member queue.length")
        wend.see(r"- \w.*\n +queue.h:3  int length;").press("q").at("@length_read")
        self.open("@hook_call").press("=").see("2 definitions", r"one/hook.c.*\n +two/hook.c")
        self.write("m.c", '#include "queue.h"\nint f(void) { return mystery()->@vague:length; }')
        self.open("@vague").press("=").see("(?s)may mean.*possible.*queue.length.*possible.*other")

    def test_help_shows_the_legend_in_the_theme_and_quit_closes_it(self):
        wend = self.open("@q").press("?").see("Enter gd gf Ctrl-] +follow the link")
        wend.styled("ambiguous  ", "ambiguous", underscore=True, fg="magenta")
        wend.press("/git blame" + ENTER).see("B +show or hide git blame").press("q").at("@q")
        wend.press("?").see("Help").press(ESC).at("@q")
        self.assertEqual(wend.press("q").wait(), 0)

    def test_exit_leaves_from_a_page(self):
        self.assertEqual(self.open("@q").press("?Q").wait(), 0)
