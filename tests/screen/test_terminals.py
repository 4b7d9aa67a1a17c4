"""Any terminal, any text, and every way of ending."""

import os
import random
import re
import resource
import signal
import subprocess

from session import BACKSPACE, DOWN, ENTER, ESC, TAB, UP, BrowserTest, GatedCtags, ctrl
from support import TIMEOUT_SECONDS, WEND


class Terminals(BrowserTest):
    def setUp(self):
        super().setUp()
        self.write_queue()

    def test_a_vt100_in_the_c_locale_gets_ascii_and_no_colour(self):
        self.write("u.c", "/* é */ int @u:u;")
        wend = self.open("@u", env={"TERM": "vt100", "LANG": "C"})
        wend.see(r"/\* <c3><a9> \*/ int u", "^- Uses .*---$")
        self.assertTrue(wend.raw.isascii())
        self.assertNotRegex(wend.raw, rb"\x1b\[[0-9;]*3[0-8]m")

    def test_the_background_is_the_terminals_own_unless_a_theme_says(self):
        self.open("@q", env={"TERM": "xterm"}).styled("Adds one", "Adds", fg="cyan", bg="default")
        self.open("@q", "--theme", "dark").styled("Adds one", "Adds", bg="1c1c1c")

    def test_a_theme_with_too_many_colours_falls_back(self):
        wend = self.open("@q", "--theme", "dark", env={"TERM": "xterm"}).see("needs 256 colours")
        wend.styled("Adds one", "Adds", fg="cyan", bg="default")

    def test_an_unknown_terminal_falls_back_and_says_so(self):
        self.open("@q", env={"TERM": "unheard-of"}).see("'unheard-of' is unknown here")

    def test_a_terminal_that_cannot_move_its_cursor_is_refused(self):
        wend = self.start("@q", env={"TERM": "dumb"})
        self.assertEqual(wend.wait(), 2)
        self.assertIn(b"use --print", wend.raw)

    def test_no_controlling_terminal(self):
        words = [WEND, "--root", ".", "--pick", "fill"]
        result = subprocess.run(
            words, cwd=self.tree, env=self.env, start_new_session=True, capture_output=True
        )
        self.assertEqual(result.returncode, 2)
        self.assertIn(b"needs a terminal", result.stderr)

    def test_columns_stay_true(self):
        before = "\t/* 日本 e\u0301 ".encode() + b"\xe9 \x00 */ int "
        self.write("u.c", b"\xef\xbb\xbf\f\r\n" + before + b"name;\r\n")
        wend = self.open(f"u.c:2:{len(before) + 1}").see(r" 1 \^L$", r"<e9> \^@ \*/ int name;$")
        wend.until(lambda: wend.screen.cursor.x == 5 + 8 + len("/* 1234 e <e9> ^@ */ int "))
        wend.press("0" + "l" * 8).at("u.c:2:15").press("h").at("u.c:2:12")

    def test_a_wide_character_at_the_edge_does_not_wrap(self):
        self.write("w.txt", "日" * 60 + "\nx" + "日" * 60 + "\nend")
        self.open("w.txt:1:1").see(r"^   1 日{37}…\n   2 x日{36} …\n   3 end$")

    def test_escape_sequences_are_shown_and_never_sent(self):
        self.write("\x1b]0;name\a.c", "int evil; /* \x1b]0;text\a \u009b31m \u202e */")
        wend = self.start("-r", "evil").see(r"\^\[\]0;text\^G <U\+009B>31m <U\+202E>")
        wend.see(r"^ \^\[\]0;name\^G.c$").press("yf").see(r"\A File", "0;name")
        self.assertNotRegex(wend.raw, rb"\x1b\]0|\xc2\x9b|\xe2\x80\xae")

    def test_a_huge_line_and_an_empty_file(self):
        self.write("huge.txt", b"word " * 2_000_000 + b"last")
        self.write("empty.c", b"")
        self.open("huge.txt:1:1").press("$").at("huge.txt:1:10000004").see("word last$")
        wend = self.open("empty.c:1:1").press("jwl%$G" + ENTER).see("No identifier here")
        wend.at("empty.c:1:1")

    def test_unknown_sequences_are_not_commands(self):
        self.open("@q").press("\x1b[99;99q\x1b[1;2Rl").at("queue.c:4:31")

    def test_no_extended_key_is_taken_for_the_start_of_a_paste(self):
        for terminal in ("linux", "rxvt", "xterm-256color"):
            entry = self.command("infocmp", "-1", "-x", terminal).stdout
            keys = re.findall(r"^\tk(?:cbt2?|[A-Z]+\d?)=\\E([O[][\w;$^@~]+),$", entry, re.M)
            self.assertTrue(keys)
            wend = self.open("@q", env={"TERM": terminal})
            self.assertEqual(wend.press("".join(ESC + key for key in keys) + "Q").wait(), 0)

    def test_esc_and_a_key_that_arrive_together_are_both_taken(self):
        self.open("@q").press("sabc").see("Symbol  abc").press(ESC + "j").at("@open")

    def test_a_storm_of_resizes(self):
        wend = self.open("@length_read", env={"LINES": "5", "COLUMNS": "20"}).press("r").see("2/4")
        chance = random.Random(1)
        for keys in ["", "|", "z", "z?", "q=", "s", "le", ctrl("c") + "/", ctrl("c") + "|"]:
            wend.press(keys)
            for size in [(1, 1), (2, 2), (chance.randint(1, 90), chance.randint(1, 30))]:
                wend.resize(*size)
                wend.read(0.005)
        wend.rest().resize(120, 40)
        wend.see(r"\A.{110,}%$", r"^─ References.{105,}$", r"\? help\Z")

    def test_a_screen_is_sent_in_one_piece(self):
        self.write("a.txt", "".join(f"{'ab'[n % 2]}{' ' * 30}{n * n}\n" for n in range(900)))
        wend = self.open("a.txt:1:1").rest()

        def writes():
            with open(f"/proc/{wend.process.pid}/task/{wend.process.pid}/io") as counts:
                return int(counts.read().split("syscw:")[1].split()[0])

        before = writes()
        wend.press("500G").at("a.txt:500:1")
        self.assertLess(writes() - before, 10)

    def test_nothing_is_sent_or_computed_while_idle(self):
        self.open("@length_read").styled("int idle", "idle", dim=True).rest(0.4)


class Endings(BrowserTest):
    def setUp(self):
        super().setUp()
        self.write_queue()

    def assert_no_process_left(self, wend):
        wend.process.wait(TIMEOUT_SECONDS)
        self.command("pgrep", "--session", str(wend.process.pid), status=1)

    def test_quitting_and_ctrl_c(self):
        for key in ("q", ctrl("c")):
            wend = self.open("@q")
            self.assertEqual(wend.press(key).wait(), 0)
            wend.assert_sane()
            self.assert_no_process_left(wend)

    def test_signals_and_crashes(self):
        plain_crashes = {"ASAN_OPTIONS": "handle_segv=0", "TSAN_OPTIONS": "handle_segv=0"}
        for number, status in [(signal.SIGTERM, 2), (signal.SIGINT, 2), (signal.SIGSEGV, -11)]:
            wend = self.open("@q", env=plain_crashes)
            wend.press("r").see("References  q  1/.*─$").rest()
            os.kill(wend.process.pid, number)
            self.assertEqual(wend.wait(), status)
            wend.assert_sane()

    def test_every_fatal_signal(self):
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        names = "SIGUSR1 SIGALRM SIGXCPU SIGTRAP SIGSYS SIGRTMAX"
        for number in (getattr(signal, name) for name in names.split()):
            wend = self.open("@q").rest()
            os.kill(wend.process.pid, number)
            self.assertEqual(wend.wait(), -number)
            wend.assert_sane()

    def test_a_stack_overflow(self):
        """A pattern nests as deep as its brackets, and the stack has just been told not to grow."""
        crashes = {"ASAN_OPTIONS": "handle_segv=0", "TSAN_OPTIONS": "handle_segv=0"}
        wend = self.open("@q", env=crashes).rest()
        if int(re.search(r"VmStk:\s+(\d+)", wend.status())[1]) > 140:
            self.skipTest("this build has grown its stack already")
        for limit in (resource.RLIMIT_CORE, resource.RLIMIT_STACK):
            resource.prlimit(wend.process.pid, limit, (0, 0))
        self.assertEqual(wend.press("/" + "(" * 245 + "a" + ")" * 245).wait(), -signal.SIGSEGV)
        wend.assert_sane()

    def test_keys_that_cancel_or_quit_do_not_wait_for_a_result(self):
        gate = GatedCtags(self)
        wend = self.start("queue.c:1", index=False, env=gate.env).at("queue.c:1:1")
        wend.press("sfill" + ENTER).see("Symbol  fill").press(ctrl("c")).at("queue.c:1:1")
        self.assertEqual(wend.press("sfill" + ENTER + "jjQ").wait(), 0)
        wend.assert_sane()

    def test_cancelling_and_quitting_on_a_name_of_many_arms(self):
        arms = "".join(f"#elif B{n}\nint f(void) {{ return {n}; }}\n" for n in range(20000))
        self.write("a.c", f"int g(void) {{ return @call:f(); }}\n#if A\n{arms}#endif")
        wend = self.open("@call").press("r").see("References")
        wend.press("X").miss("searching")
        self.assertEqual(wend.press("cQ").wait(), 0)
        wend.assert_sane()

    def test_a_dropped_connection_keeps_the_trail(self):
        wend = self.start("queue_push", index=False).at("@push_def")
        wend.hang_up()
        self.assert_no_process_left(wend)
        self.open("@main").press("H").see("queue.c:4 ")


class RandomKeys(BrowserTest):
    def test_seeded_random_keys(self):
        """bench/random-keys does the same at length, on a real tree."""
        self.write_queue()
        unbound = "quit =\nsuspend =\nedit =\ngo-to-line ="
        self.configure("[keys]\nexit = F12\n" + unbound, type_ahead_ms=2)
        keys = [chr(code) for code in range(1, 127) if chr(code) != ESC]
        keys += [ENTER, ctrl("g"), TAB, BACKSPACE, UP, DOWN, "X", "j", "w", "l", "r", "c"] * 6
        chance = random.Random(2)
        wend = self.open("@length_read")
        for _ in range(40):
            wend.press("".join(chance.choices(keys, k=50)))
            wend.resize(chance.randint(1, 100), chance.randint(1, 30))
            wend.read(0.02)
        self.assertEqual(wend.press(ctrl("g") * 2 + "\x1b[24~").wait(), 0)
