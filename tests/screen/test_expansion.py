"""Expansions, made code and values in Definition."""

from session import ENTER, ESC, TAB, BrowserTest


class Expansions(BrowserTest):
    def setUp(self):
        super().setUp()
        self.write("count.h", """
            void @add:count_add_4(int *counter, int n);
            #define @sized:SIZED(op, x) do { op##_4(&x, ONE); } while (0)
            #define ONE 1
            #define INC(x) SIZED(count_add, x)
            #define FLAG(name, bit) \\
                static int is_##name(int flags) { return test(flags, bit); } \\
                static int not_##name(int flags) { return !is_##name(flags); }
            int @test:test(int flags, int bit) { return flags >> bit & 1; }
            enum { CLEAN, DIRTY = 1 << 4 };
            """)
        self.write("main.c", """
            #include "count.h"
            @flag:FLAG(@made:dirty, DIRTY)
            int main(int @plain:hits) {
                @inc:INC(hits);
                return @call:is_dirty(@value:DIRTY);
            }
            """)

    def test_expand_steps_deeper_and_back(self):
        wend = self.open("@inc").press("E")
        wend.see(r"Expansion +INC  step 1/3", r"^  SIZED\(count_add, hits\)$")
        wend.press("h").see("first step").press("l")
        wend.see("step 2/3", r"^  do \{\n      count_add_4\(&hits, ONE\);\n  \} while \(0\)$")
        wend.press("ll").see(r"count_add_4\(&hits, 1\)", "last step").press("2h").see("step 1/3")
        wend.press("E").see("step 3/3").press("E").see("step 1/3")

    def test_names_are_followed_and_the_step_is_found_again(self):
        wend = self.open("@inc").press("E")
        wend.styled("SIZED(count_add, hits)", "SIZED", underscore=True)
        wend.press(ENTER).at("@sized").press("<").at("@inc")
        wend.press("Elw" + ENTER).at("@add").press("<").at("@inc").press("E").see("step 2/3")
        wend.press(ESC + "j").see("Definition")

    def test_a_question_is_asked_about_the_name(self):
        self.open("@inc").press("Elwr").see("References  count_add_4")

    def test_other_actions_act_on_source(self):
        self.open("@inc").press("Ema").press("G'a").at("@inc")

    def test_there_may_be_no_macro(self):
        self.open("@plain").press("E").see("No macro that the tree defines is used here")

    def test_the_command_line_opens_the_whole(self):
        self.start("--expand", self.places("@inc")[0]).see("step 3/3").at("@inc")

    def test_definition_shows_what_a_macro_makes(self):
        wend = self.open("@call").see(
            "main.c:2  function, made by FLAG",
            r"^  static int is_dirty\(int flags\) \{\n      return test\(flags, DIRTY\);\n  \}$",
        ).miss("not_dirty")
        wend.press(TAB + ENTER).at("@made").press("<").at("@call")
        wend.see("made by FLAG").press(TAB + "j" + ENTER).at("@test")

    def test_the_title_has_the_value(self):
        self.open("@value").see(r"DIRTY = 16 \(0x10, bit 4\)")

    def test_a_value_is_listed(self):
        self.start("--value", "16").see("Values", "CLEAN, DIRTY = 1 << 4")
