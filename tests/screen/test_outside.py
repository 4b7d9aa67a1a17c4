"""Leaving and coming back: the editor, the clipboard, git, the shell, and files that change."""

import base64
import shutil
import unittest

from session import DOWN, ENTER, ESC, BrowserTest, GatedCtags, Session, ctrl
from support import TIMEOUT_SECONDS, WEND

FOCUS_GAINED = "\x1b[I"


class Leaving(BrowserTest):
    def setUp(self):
        super().setUp()
        self.write_queue()

    def write_editor(self, name, body):
        program = self.write(self.top / "bin dir" / name, "#!/bin/sh\n" + body)
        program.chmod(0o755)
        return f"'{program}'"

    def test_edit_gives_each_editor_the_line_in_its_own_way(self):
        file = self.tree / "queue.c"
        for name, wanted in {
            "vi": f"+8|{file}|",
            "clion.sh": f"--line|8|{file}|",
            "hx": f"{file}:8:8|",
            "code": f"--goto|{file}:8:8|",
        }.items():
            editor = self.write_editor(name, 'printf "%s|" "$@" >"$HOME/arguments"; exit 3')
            wend = self.open("@length_write", env={"VISUAL": editor + " -w", "EDITOR": "false"})
            wend.press("e").see("ended with status 3")
            self.assertEqual((self.home / "arguments").read_text(), "-w|" + wanted)

    def test_edit_counts_the_column_as_each_editor_does(self):
        file = self.write("u.c", "\t/* 日 */ int @name:name;".encode())
        columns = {"emacs": "+1:22", "nano": "+1,22", "kak": "+1:16", "micro": "+1:14"}
        for name, wanted in columns.items():
            editor = self.write_editor(name, 'echo "$@" >"$HOME/arguments"; exit 3')
            self.open("@name", env={"EDITOR": editor}).press("e").see("ended with status 3")
            self.assertEqual((self.home / "arguments").read_text(), f"{wanted} {file}\n")

    def test_the_editor_inherits_no_ignored_signal(self):
        for name in ("PIPE", "XFSZ"):
            editor = self.write_editor("vi", f"ulimit -c 0; kill -{name} $$; exit 3")
            wend = self.open("@q", env={"EDITOR": "exec " + editor}).press("e")
            wend.see("Broken\\s+pipe|size\\s+limit|File\\s+size")

    def test_focus_reports_where_terminfo_has_names_for_them(self):
        entry = "focused, kxIN=\\E[I, kxOUT=\\E[O, use=xterm-256color,"
        self.command("tic", "-x", "-o", str(self.top / "terminfo"), "-", stdin=entry + "\n")
        wend = self.open("@q", env={"TERM": "focused", "TERMINFO": str(self.top / "terminfo")})
        wend.rest()
        self.write("queue.c", "int replaced;")
        wend.press(FOCUS_GAINED).see("int replaced")

    def test_a_file_name_is_never_a_command(self):
        name = "-c $(touch bad) `touch bad`'\";touch bad;.c"
        self.write(name, "int hostile;")
        editor = self.write_editor("vi", 'echo "int added;" >>"$2"')
        self.start("hostile", env={"EDITOR": editor}).see("int hostile").press("e").see("int added")
        self.assertEqual(list(self.top.rglob("bad")), [])

    def test_an_edited_file_is_read_and_indexed_again(self):
        editor = self.write_editor("vi", 'echo Name?; read -r name; sed -i "1a int $name;" "$2"')
        wend = self.open("@length_write", env={"EDITOR": editor}).press("e")
        wend.see(r"Name\?").press("fresh\r").at("queue.c:9:8")
        wend.press("sfresh").see("^> fresh +variable +queue.c:2")

    def test_a_missing_editor_is_named(self):
        self.open("@q", env={"EDITOR": "no-such-editor"}).press("e").see("editor' was not found")

    def test_copy(self):
        wend = self.open("@push_call").press("y").see("Copied app/main.c:2")
        self.assertIn(b"\x1b]52;c;" + base64.b64encode(b"app/main.c:2") + b"\a", wend.raw)

    @unittest.skipUnless(shutil.which("tmux"), "needs tmux")
    def test_copy_reaches_the_terminal_through_tmux(self):
        tmux = ["tmux", "-S", str(self.top / "socket"), "-f", "/dev/null"]
        self.addCleanup(self.command, *tmux, "kill-server", status=None)
        wend = Session(self, [*tmux, "new-session", WEND, "--root", ".", "queue.c:8"])
        wend.at("queue.c:8:5").press("y")
        wend.until(lambda: b";" + base64.b64encode(b"queue.c:8") in wend.raw)

    def test_blame(self):
        self.git("init")
        self.git("add", ".")
        self.git("commit", "-m", "Add a queue", "--date", "2020-02-03T12:00:00Z")
        file = self.tree / "queue.c"
        file.write_text(file.read_text() + "int later;\n")
        wend = self.open("@q").press("B").see(r"^\w{7} 2020-02 +4 int queue_push")
        wend.rest().resize(120, 24)
        wend.see(r"^\w{7} Test +2020-02-03 +4 int queue_push")
        wend.see("^not committed +13 int later", "Test: Add a queue")
        wend.rest().resize(30, 24)
        wend.press("G").see(r"^not committed +13 int late…$")
        wend.press("B").miss("2020")

    def test_blame_outside_git_says_why(self):
        self.open("@q").press("B").see("the tree is not in git")

    def test_blame_of_an_untracked_file_says_why(self):
        self.git("init")
        self.open("@push_call").press("B").see("git says: fatal")

    def test_pick_inside_a_command_substitution(self):
        script = f'place=$("{WEND}" --root . --pick queue_push); echo "got $? [$place]"'
        shell = Session(self, ["sh", "-c", script]).at("@push_def").see("p pick")
        shell.press("jjp").see(r"got 0 \[\+6 queue.c\]")
        Session(self, ["sh", "-c", script]).at("@push_def").press("q").see(r"got 1 \[\]")
        self.open("@q").press("p").see("needs --pick")

    def test_suspend_and_resume(self):
        shell = Session(self, ["bash", "--norc", "-i"], env={"PS1": "ready> "}).see("ready> ?$")
        shell.press("wend --root . queue.c:8\r").at("queue.c:8:5").press(ctrl("z")).see("Stopped")
        shell.press("echo $((6 * 7))up\r").see("42up").press("fg\r").at("queue.c:8:5").miss("42up")
        shell.press("k").at("queue.c:7:5").press("q").see("ready> ?$")
        self.assertEqual(shell.press("exit\r").wait(), 0)


class Freshness(BrowserTest):
    def setUp(self):
        super().setUp()
        self.write_queue()

    def prepend(self, path, text):
        file = self.tree / path
        file.write_text(text + file.read_text())

    def test_the_first_answer_needs_no_index(self):
        self.start("queue_push", index=False).at("@push_def").see("Definitions  queue_push  1/2")

    def test_a_better_first_answer_replaces_one_that_has_not_been_touched(self):
        self.write("late.h", "int @early:late(void);")
        wend = self.start("late").at("@early").rest()
        self.write("late.c", '#include "late.h"\nint @late:late(void) { return 0; }')
        wend.press(FOCUS_GAINED).see("1/2").at("@late")

    def start_while_indexing(self):
        """The symbol picker, and the gate that keeps a new file out of the index."""
        gate = GatedCtags(self)
        self.wend("--root", str(self.tree), "--index")
        self.write("new.c", "int @fresh:fresh;")
        return self.start(index=False, env=gate.env).see("Type letters"), gate

    def test_enter_waits_for_a_name_that_is_being_indexed(self):
        wend, gate = self.start_while_indexing()
        wend.press("fresh" + ENTER).see("Nothing matches")
        gate.open()
        wend.at("@fresh")

    def test_a_pickers_selection_stays_on_its_row_when_better_rows_come(self):
        self.write("old.c", "int fresh_a;\nint fresh_bb;")
        wend, gate = self.start_while_indexing()
        wend.press("fresh" + DOWN).see("^> fresh_bb", "2/2")
        gate.open()
        wend.see("^> fresh_bb", "3/3")

    def test_keys_are_not_held_for_longer_than_the_setting_says(self):
        self.configure("", type_ahead_ms=50)
        wend, gate = self.start_while_indexing()
        wend.press("fresh" + ENTER + ESC).see("pick a file")
        gate.open()

    def test_an_answer_that_is_out_of_date_when_it_is_taken_in_is_asked_again(self):
        wend, gate = self.start_while_indexing()
        with wend.pause().stalled():
            wend.press("fresh").pause()
            gate.open()
            wend.until(lambda: self.rows("--no-update", "--def", "fresh")).rest()
        wend.see("^> fresh +variable +new.c:1")

    def test_the_cursor_the_list_and_the_way_back_follow_their_lines(self):
        wend = self.open("@length_read").press("r").see("2/4 in 3 files ─+$")
        wend.press("j" + ENTER).at("@length_write").rest()
        self.prepend("queue.c", '#include "queue.h"\nint g(struct queue *q) {return q->length;}\n')
        wend.press("l").at("queue.c:10:9").see("4/5 in 3 files", "^> +10 q->length")
        wend.press("<").at("queue.c:8:12")

    def test_an_edited_line_is_found_by_its_neighbours(self):
        wend = self.open("@length_write").rest()
        file = self.tree / "queue.c"
        file.write_text("\n\n\n" + file.read_text().replace("length++", "length += 2"))
        wend.press(FOCUS_GAINED).at("queue.c:11:8")

    def test_redraw_finds_new_files_and_open_nodes_stay_open(self):
        wend = self.open("@push_def").press("c").see("▸ fill").press("l").see("▸ main")
        wend.press("j").see("^>   ▸ main").rest()
        self.write("a.c", '#include "queue.h"\nvoid added(void) { queue_push(0); }')
        wend.press(ctrl("l")).see("▸ added.*\n  ▾ fill.*\n>   ▸ main")

    def test_a_key_after_a_pause_finds_changes_out_of_sight(self):
        wend = self.open("@unknown").see("Nothing in the tree defines queue_pusj").rest()
        self.write("new.c", "int queue_pusj(void) { return 0; }")

        def is_noticed():
            if "new.c:1" not in wend.text() and not wend.read(2.1):
                wend.press("lh")
            return "new.c:1" in wend.text()

        # After a slow check, pauses start no other for up to half a minute.
        wend.until(is_noticed, "the new file", TIMEOUT_SECONDS)

    def test_a_branch_switch_is_noticed(self):
        self.git("init")
        self.git("add", ".")
        self.git("commit", "-m", "First")
        self.git("checkout", "-b", "next")
        self.prepend("app/main.c", "int only_on_next;\n")
        self.write("extra.c", '#include "queue.h"\nvoid extra(void) { queue_push(0); }')
        self.git("add", ".")
        self.git("commit", "-m", "Second")
        self.git("checkout", "main")
        wend = self.open("@push_call").press("r").see("1/3 in 3 files ─+$").rest()
        self.git("checkout", "next")
        wend.press("k").see("1/4 in 4 files").at("app/main.c:3:43", preview=True)

    def test_a_deleted_file_stays_readable_and_says_so(self):
        wend = self.open("@q").rest()
        (self.tree / "queue.c").unlink()
        wend.press("j").see("the file as it was", "int queue_push")

    def callers_of_helper(self):
        self.write("a.c", "int @helper:helper(void) { return 1; }\nint user(void) { helper(); }")
        return self.open("@helper").press("c").see(r"▸ user .* a\.c:2").rest()

    def test_a_list_finds_its_subject_in_a_renamed_file(self):
        wend = self.callers_of_helper()
        (self.tree / "a.c").rename(self.tree / "b.c")
        wend.press("j").see("Callers  helper  1/1", r"▸ user .* b\.c:2")

    def test_a_list_finds_its_subject_when_it_moves_to_another_file(self):
        wend = self.callers_of_helper()
        (self.tree / "b.c").write_text((self.tree / "a.c").read_text())
        self.write("a.c", "int other(void) { return 2; }\nint another;\nint third;")
        wend.press("j").see("Callers  helper  1/1", r"▸ user .* b\.c:2")

    def test_forgetting_the_index_does_not_stop_a_browser(self):
        wend = self.open("@length_read").rest()
        self.wend("--root", str(self.tree), "--forget")
        wend.press(ctrl("l") + "r").see("2/4 in 3 files")

    def test_an_unusable_cache_folder_does_not_stop_a_browser(self):
        blocked = str(self.write(self.top / "not-a-folder", "x") / "cache")
        self.start("queue_push", index=False, env={"XDG_CACHE_HOME": blocked}).at("@push_def")

    def test_notices_list_the_skipped_files(self):
        (self.tree / "wide.c").write_text("int wide;\n", encoding="utf-16")
        self.open("@q").see("! 1 skipped").press("!").see("answers may lack", "wide.c +.*UTF-16")
