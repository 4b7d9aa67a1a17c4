"""The keys that move the cursor, and those that arrange the panes."""

from session import BACKSPACE, DOWN, ENTER, ESC, TAB, UP, BrowserTest, ctrl


class InSource(BrowserTest):
    def setUp(self):
        super().setUp()
        self.write_queue()

    def test_left_right_up_and_down(self):
        wend = self.open("@push_def")
        wend.press("2j").at("queue.c:6:5").press("3l").at("queue.c:6:8")
        wend.press("k").at("queue.c:5:1").press(UP).at("queue.c:4:8")
        wend.press("h").at("queue.c:4:7").press("\x1b[B").at("queue.c:5:1")
        wend.press(DOWN + "99h").at("queue.c:6:1")

    def test_line_start_line_text_and_line_end(self):
        wend = self.open("@limit")
        wend.press("0").at("queue.c:6:1").press("^").at("@if").press("$").at("queue.c:6:30")
        wend.press("j").at("queue.c:7:18")

    def test_next_identifier_and_previous_identifier_skip_keywords_and_comments(self):
        wend = self.open("@include")
        wend.press("w").at("@header").press("w").at("@push_def")
        wend.press("4w").at("@length_read").press("2b").at("@q")

    def test_next_occurrence_and_previous_occurrence_skip_namesakes(self):
        wend = self.open("@length_read")
        wend.press("*").at("@length_write").see("2 of 2")
        wend.press("*").at("@length_read").see("wrapped around")
        wend.press("#").at("@length_write")

    def test_next_definition_and_previous_definition(self):
        wend = self.open("@include")
        wend.press("]").at("@push_def").press("]").at("@idle")
        wend.press("]").see("No definition below").press("[").at("@push_def")

    def test_match_bracket(self):
        self.write(
            "b.c",
            """
            @a:#if A
            #if B
            #else
            #endif
            @b:#else
            int f@left:(char c /* ) */, char d[')']@right:);
            @c:#endif
            """,
        )
        self.open("@open").press("%").at("@close").press("%").at("@open")
        wend = self.open("@a").press("%").at("@b").press("%").at("@c").press("%").at("@a")
        wend.press("6G%").at("@right").press("%").at("@left")

    def test_search_with_search_next_and_search_previous(self):
        wend = self.open("@include")
        wend.press("/LEN").see("^/LEN").at("@include").press(BACKSPACE * 3 + "len")
        wend.at("@length_read").press(ESC).at("@include")
        wend.press("/l.ngth" + ENTER).at("@length_read").styled("o->length", "length", bg="brown")
        wend.press("n").at("@length_write").press("2N").at("@other_length")
        wend.press("X").styled("q->length++", "length", bg="default")
        wend.press("/idle(" + ENTER).at("@idle").press("/nowhere" + ENTER).see("No match")

    def test_a_costly_pattern_is_refused_and_not_taken_for_no_match(self):
        self.write("a.txt", "@top:x\n" + "a" * 60 + "b\n")
        self.open("@top").press("/^(a+)+$" + ENTER).see("(?i)limit|cost")

    def test_next_pane_zoom_and_layout(self):
        wend = self.open("@length_read").see("Definition  queue.h:3")
        wend.press("z").miss("Definition").press("z" + TAB).see("go there")
        wend.press("z").see(r"\A─ Definition", "struct other").press("zj" + ENTER).at("queue.h:4:9")
        wend.press("|").see(r"\A queue.h .*│─ Uses").press("|").see("^─ Uses")


class InALongFile(BrowserTest):
    def setUp(self):
        super().setUp()
        self.write("a.c", "".join(f"int v{number};\n" for number in range(1, 201)))

    def test_top_bottom_and_go_to_line(self):
        wend = self.open("a.c:1:1")
        wend.press("G").at("a.c:200:1").press("gg").at("a.c:1:1").press("70G").at("a.c:70:1")
        wend.press(":120" + ENTER).at("a.c:120:1").press(":9999" + ENTER).at("a.c:200:1")
        wend.press("<").at("a.c:120:1").press(":soon" + ENTER).see("not a line number")
        wend.press(":top" + ENTER).at("a.c:1:1")
        self.assertEqual(wend.press(":q" + ENTER).wait(), 0)

    def test_page_down_page_up_half_page_down_and_half_page_up(self):
        wend = self.open("a.c:1:1").press("z").see("22 int v22;")
        wend.press(" ").see(r"\A.*\n +22 int").press("\x1b[6~").see(r"\A.*\n +43 int")
        wend.press("-").see(r"\A.*\n +22 int").press(ctrl("d")).see(r"\A.*\n +33 int")
        wend.press("{").see(r"\A.*\n +22 int")

    def test_a_long_line_scrolls_sideways(self):
        self.write("b.c", "int @first:first, " + "/* filler */ " * 30 + "@last:last;")
        wend = self.open("@first").see("filler.*…$")
        wend.press("w").at("@last").see(r"\A.*\n.* last;$").press("0").see(r"\A.*\n +1 int first")

    def test_the_mouse_is_off_unless_it_is_set(self):
        self.assertNotIn(b"1000h", self.open("a.c:1:1").raw)
        self.configure("[browser]\nmouse = yes")
        wend = self.open("a.c:1:1")
        wend.press("\x1b[<0;10;4M\x1b[<0;10;4m").at("a.c:3:5")
        wend.press("\x1b[<65;10;4M").see(r"\A.*\n +4 int")
