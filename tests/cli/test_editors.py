"""The Vim plugin in the real editors, and --pick."""

import re
import shutil

from support import SOURCE_ROOT, WendTest

from cli.terminal import Terminal

PLUGIN = SOURCE_ROOT / "scripts" / "vim"
WHERE = "[expand('%:.') . ':' . line('.') . ':' . col('.')]"
QUICKFIX = "map(getqflist(), {_, e -> expand('#'. e.bufnr .':.') .':'. e.lnum .':'. e.col})"


class Tree(WendTest):
    def setUp(self):
        super().setUp()
        self.write(
            "my types.h", "struct pipe { int size; };\nstruct file { int mode, @def:size; };"
        )
        self.write(
            "main.c",
            """
            #include "my types.h"
            int total(struct pipe *p, struct file *f)
            {
                return p->size + f->@use:size;
            }
            """,
        )


class Vim(Tree):
    program = "vim"

    def words(self):
        if not shutil.which(self.program):
            self.skipTest(f"needs {self.program}")
        load = f"set nocompatible runtimepath+={PLUGIN} | runtime plugin/wend.vim"
        return [self.program, "-u", "NONE", "-i", "NONE", "-n", "--cmd", load]

    def evaluate(self, command, expression):
        """The list that `expression` gives after `command`, run with the cursor at @use."""
        result = self.top / "result"
        steps = ["edit main.c", "call cursor(4, 26)", command]
        steps += [f"call writefile({expression}, '{result}')", "qall!"]
        self.command(*self.words(), "-es", *(word for step in steps for word in ("-c", step)))
        return result.read_text().splitlines()

    def test_ctrl_bracket_goes_to_the_entity(self):
        self.assertEqual(self.evaluate('exe "normal \\<C-]>"', WHERE), self.places("@def"))

    def test_a_tag_is_found_by_name(self):
        self.assertEqual(self.evaluate("tag file::size", WHERE), self.places("@def"))

    def test_the_list_of_tags_shows_scopes_and_source_lines(self):
        shown = "".join(self.evaluate("tag size", "split(execute('tselect'), nr2char(10))"))
        self.assertIn("source:struct pipe { int size; };", shown)
        self.assertIn("scope:pipe", shown)

    def test_references_fill_the_quickfix_list(self):
        self.assertEqual(self.evaluate("WendRefs", QUICKFIX), self.places("@use", "@def"))

    def test_a_long_line_is_cut(self):
        self.write("min.js", "var a = 1;" * 500 + "var @far:far = 2;" + "var b = 1;" * 500)
        self.assertEqual(self.evaluate("WendRefs far", QUICKFIX), self.places("@far"))
        self.assertEqual(self.evaluate("WendRefs far", "[len(getqflist()[0].text) < 250]"), ["1"])

    def test_a_changed_buffer_is_asked_about_by_name(self):
        self.assertEqual(len(self.evaluate("call append(0, '') | WendRefs", QUICKFIX)), 4)

    def test_a_file_name_runs_nothing(self):
        self.write("`touch ran`$(touch ran).c", "int @odd:odd;")
        for name in ("$(touch ran).c", "*;touch ran;.c", "[a]|touch ran|.c", "{a,`touch ran`}.c"):
            self.write(name, "int other;")
        for number in range(1, 5):
            self.evaluate(f"silent! {number}tag other", WHERE)
        self.assertEqual(self.evaluate("silent! tag odd", WHERE), ["main.c:4:26"])
        self.assertEqual(self.evaluate("WendDef odd", QUICKFIX), self.places("@odd"))
        self.assertFalse((self.tree / "ran").exists())

    def test_the_browser_hands_back_the_picked_place(self):
        result = self.top / "result"
        leave = f"[writefile({WHERE}, '{result}'), execute('qall!')]"
        report = f"autocmd BufEnter *.h call timer_start(0, {{-> {leave}}})"
        terminal = Terminal(self, [*self.words(), "-c", report, "main.c"])
        terminal.send(":Wend file::size\r")
        terminal.expect("mode")
        terminal.send("p")
        self.assertEqual(terminal.wait(), 0)
        self.assertEqual(result.read_text().splitlines(), self.places("@def"))


class Neovim(Vim):
    program = "nvim"


class Recipes(Tree):
    def recipe(self, program, language, heading):
        if not shutil.which(program):
            self.skipTest(f"needs {program}")
        section = (SOURCE_ROOT / "docs" / "editors.md").read_text().split(f"## {heading}\n")[1]
        return re.search(rf"```{language}\n(.*?)```", section, re.DOTALL)[1]

    def test_emacs_lists_references(self):
        script = f"""(progn {self.recipe("emacs", "elisp", "Emacs")}
            (require 'grep) (find-file "main.c") (search-forward "f->")
            (with-current-buffer (wend "--refs")
              (while (accept-process-output (get-buffer-process (current-buffer))))
              (princ (buffer-string))))"""
        output = self.command("emacs", "-Q", "--batch", "--eval", script).stdout
        places = re.findall(r"^([\w .]+\.[ch]:\d+:\d+):", output, re.MULTILINE)
        self.assertEqual(places, self.places("@use", "@def"))

    def test_fzf_opens_the_chosen_row(self):
        script = self.recipe("fzf", "sh", "fzf") + "wz --def file::size | cat"
        terminal = Terminal(self, ["sh", "-c", script])
        terminal.expect(self.places("@def")[0])

    def test_the_alias_edits_the_picked_place(self):
        alias = re.search(r"^we\(\).*", (SOURCE_ROOT / "man" / "wend.1").read_text(), re.M)[0]
        script = f"show() {{ printf '<%s>' \"$@\"; }}; {alias}; EDITOR=show we file::size"
        terminal = Terminal(self, ["sh", "-c", script])
        terminal.expect("mode")
        terminal.send("p")
        terminal.expect(r"<\+2><my types\.h>")


class Pick(WendTest):
    def pick(self, path, *options):
        """The status, the output and the message of picking a place in a file of that name."""
        file = self.write(path, "int marker;")
        script = f'wend --pick {" ".join(options)} marker >../out 2>../said'
        terminal = Terminal(self, ["sh", "-c", script])
        terminal.expect("int")
        terminal.send("p")
        status = terminal.wait()
        file.unlink()
        self.wend("--forget")
        return status, (self.top / "out").read_text(), (self.top / "said").read_text()

    def test_a_name_that_a_shell_could_make_an_option_of_is_refused(self):
        for path in ("a +q .c", "a\t-R .c", "d --x/a.c", "a *.c", "a ?q.c", "a [!b]q.c"):
            status, output, said = self.pick(path)
            self.assertEqual((status, output), (2, ""), path)
            self.assertIn("into an option", said)
        self.assertIn('"path":"a +q .c"', self.pick("a +q .c", "--format=json")[1])

    def test_other_names_are_printed(self):
        for path in ("my types.c", "a - Copy.c", "a [old] (2).c", "c++ lib/a-b.c", "[id].c"):
            self.assertEqual(self.pick(path), (0, f"+1 {path}\n", ""))
        for path in ("+q.c", "-R.c", "*.c"):
            self.assertEqual(self.pick(path), (0, f"+1 ./{path}\n", ""))
