"""The pickers, and the marks, trail and history that last between runs."""

import string

from session import DOWN, ENTER, ESC, LEFT, TAB, UP, BrowserTest, ctrl


class Pickers(BrowserTest):
    def setUp(self):
        super().setUp()
        self.write_queue()

    def test_symbols(self):
        wend = self.start().see(r"\A Symbol ", "Type letters")
        wend.press("qpush").see("^> queue_push +function +queue.c:4", "Adds one packet")
        wend.press(ENTER).at("@push_def").press("sother::len" + ENTER).at("queue.h:6:20")
        wend.press("szzz").see("Nothing matches").press(ESC).at("queue.h:6:20")

    def test_the_first_picker_leads_to_help_and_out(self):
        wend = self.start().see(r"\? help").press("?").see("Help").press("q").see("f  pick a file")
        self.assertEqual(wend.press("sab?").see(r"Symbol  ab\?").press(ctrl("c")).wait(), 0)
        self.open("@q").press("s").see("Symbol").press(ctrl("c")).at("@q")

    def test_a_picker_finds_a_file_that_is_new(self):
        wend = self.open("@q").rest()
        self.write("new.c", "int newcomer;")
        wend.press("snewc").see("^> newcomer")

    def test_a_move_that_is_typed_ahead_waits_for_the_rows(self):
        self.open("@other_length").press("o" + UP + ENTER).at("@push_def")
        self.open("@q").press("tlength" + DOWN + ENTER).at("@length_read")

    def test_files(self):
        wend = self.open("@q").press("f").see("1/3").press("mai").see("^> app/main.c", "int main")
        wend.press(ENTER).at("app/main.c:1:1")
        wend.press("fqueue.c:8").see("Preview  queue.c:8").press(ENTER).at("queue.c:8:5")
        wend.press("fapp/main.c:6:11" + ENTER).at("app/main.c:6:11")
        wend.press("fqueue.c:8:8: error: odd" + ENTER).at("queue.c:8:8")
        self.start("app").see(r"\A File .*1/1", "^> app/main.c")

    def test_outline_starts_at_the_cursor(self):
        wend = self.open("@other_length").press("o").see("^ +4 queue_push.*\n> +12 idle")
        wend.press(UP).see("^> +4 queue_push").press("il").see("1/1").press(ENTER).at("@idle")

    def test_grep_leaves_its_rows_in_the_list(self):
        wend = self.open("@main").press("t>len(").see("Nothing matches", "(?i)parenthesis")
        wend.press("g)").see("1/3 $|1/3$").press(DOWN).see("2/3").press(ENTER).at("queue.c:8:7")
        wend.see("Text  >len.*2/3").press("K").at("queue.c:6:11")

    def test_text_that_is_no_symbol_and_no_pattern_is_found_as_it_stands(self):
        wend = self.start().see("Symbol").press("fill(&").see(r"Symbol  fill\(& ")
        wend.see("Tab searches the text").press(TAB)
        wend.see(r"\A Text  fill\(& +literal text +1/1", "^> app/main.c:6")

    def test_a_slip_in_a_symbol_gets_near_names(self):
        self.start().see("Symbol").press("qeueu_push").see("near names", "^> queue_push +function")

    def test_tab_sends_the_rows_to_the_list(self):
        self.start("-s", "length").see("1/2").press(TAB).see("Symbols  length  1/2")

    def test_readline_keys(self):
        wend = self.start().see("Symbol").press("one two_three").see("Symbol  one two_three ")
        wend.press("\x1b\x7f").see("Symbol  one two_ ").press(ctrl("w")).see("Symbol  one  ")
        wend.press(ctrl("a") + ctrl("y") + ctrl("d")).see("Symbol  two_ne ")
        wend.press("\x1bf" + LEFT + ctrl("k") + "é").see("Symbol  two_né ")
        wend.press("\x7f\x1bb" + ctrl("u") + ctrl("e") + "!").see("Symbol  n! ")

    def test_history_lasts_between_runs(self):
        self.start().see("Symbol").press("fill" + ENTER).at("@fill_def").press("q").wait()
        wend = self.start().see("Symbol").press("id" + ctrl("r")).see("Symbol  fill ")
        wend.press("\x1bn").see("Symbol  id ")

    def test_pasted_text_is_never_commands(self):
        wend = self.open("@main").press("\x1b[200~queue_push\r\x1b[201~")
        wend.see("Symbol  queue_push ", "^> queue_push").press(ENTER).at("@push_def")

    def test_a_pasted_oops_or_diagnostic_is_listed(self):
        oops = "[ 1.5] Call Trace:\r[ 1.5]  queue_push+0x9d/0x150\r[ 1.5]  fill+0x1/0x2\r"
        wend = self.start().see("Symbol").press(f"\x1b[200~{oops}\x1b[201~").see("Places  1/2")
        wend.at("@push_def", preview=True).press("\x1b[200~/ci/queue.c:8:8: odd\x1b[201~")
        wend.at("@length_write", preview=True)


class Places(BrowserTest):
    def setUp(self):
        super().setUp()
        self.write_queue()
        self.folder = self.home / ".local" / "state" / "wend"

    def state_file(self):
        (file,) = self.folder.glob("tree-*")
        return file

    def test_set_mark_and_marks_last_and_follow_their_line(self):
        wend = self.open("@length_write").press("ma").see("Mark a is set")
        wend.press("gg'a").at("@length_write").press("'b").see("no mark b").press("q").wait()
        file = self.tree / "queue.c"
        file.write_text("/* new */\n\n" + file.read_text().replace("    q->", "        q->"))
        wend = self.open("@main").press("'").see(r"a  queue.c:10 +q->length\+\+")
        wend.press("a").at("queue.c:10:12")
        self.assertEqual(self.state_file().stat().st_mode & 0o077, 0)

    def test_trail_lasts(self):
        self.open("@push_call").press(ENTER).at("@push_def").press("q").wait()
        wend = self.start().see("Symbol").press(ESC).see("trail").press("H")
        wend.see(r"^> queue.c:4 .*\n  app/main.c:2 ").press("main" + ENTER).at("@push_call")

    def test_two_browsers_keep_each_others_marks(self):
        first, second = self.open("@main"), self.open("@idle")
        first.press("".join("m" + letter for letter in string.ascii_lowercase) + "Q")
        second.press("".join("m" + letter for letter in string.ascii_uppercase) + "Q")
        self.assertEqual((first.wait(), second.wait()), (0, 0))
        self.wend("--root", str(self.tree), "--forget")
        self.open("@q").press("'").see("1/52")

    def test_a_file_of_a_newer_version_is_left_alone(self):
        self.open("@q").press("q").wait()
        self.state_file().write_text("wend places 2\nsomething new\n")
        wend = self.open("@q").see("will not be kept").press("maG'a").at("@q")
        wend.press("q").wait()
        self.assertEqual(self.state_file().read_text(), "wend places 2\nsomething new\n")

    def test_a_mark_in_a_file_with_an_odd_name(self):
        self.write("a\tb\n%41.c", "int odd;")
        self.start("odd").see("int odd").press("mq").see("Mark q").press("q").wait()
        self.open("@q").press("'q").see(r"\A a b\^J%41.c ")
