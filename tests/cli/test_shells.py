"""Completion, by pressing Tab in the real shells."""

import shutil

from support import SOURCE_ROOT, WendTest

from cli.terminal import Terminal

SCRIPTS = SOURCE_ROOT / "scripts" / "completion"
COMPLETIONS = [
    ("--overr", "--overrides"),
    ("--format=js", "--format=json"),
    ("--theme colorb", "--theme colorblind"),
    ("flush_c", "flush_cache"),
    ("-r Door::op", "-r Door::open_wide"),
    ("--outline lib/do", "--outline lib/door.cc"),
    ("-C ../other -r far_", "-C ../other -r far_away"),
    ("--root ../oth", "--root ../other/?"),
]


class Completion(WendTest):
    def setUp(self):
        super().setUp()
        self.write("lib/door.cc", "int flush_cache, opens;\nstruct Door { int open_wide; };")
        self.write(self.top / "other" / "a.c", "int far_away;")
        self.wend("--index")
        self.wend("--index", cwd="../other")

    def check_shell(self, words, setup):
        """Each line is completed, then turned into an echo of its arguments."""
        if not shutil.which(words[0]):
            self.skipTest(f"needs {words[0]}")
        terminal = Terminal(self, words, {"TERM": "dumb" if words[0] != "fish" else "vt100"})
        terminal.send(f"{setup}; echo re''ady\n")
        terminal.expect("ready")
        for typed, completed in COMPLETIONS:
            terminal.send(f"wend {typed}\t\x01echo be''gin \x05 e''nd\n")
            self.assertRegex(terminal.expect(r"begin wend (.*) end")[1], f"^{completed}$")

    def test_bash(self):
        self.check_shell(["bash", "--norc", "-i"], f". '{SCRIPTS}/wend.bash'")

    def test_zsh(self):
        setup = f"bindkey -e; fpath+=('{SCRIPTS}'); autoload compinit; compinit -u -D"
        self.check_shell(["zsh", "-f", "-i"], setup)

    def test_fish(self):
        (self.home / ".local/share/fish/generated_completions").mkdir(parents=True)
        setup = f"set fish_autosuggestion_enabled 0; source '{SCRIPTS}/wend.fish'"
        self.check_shell(["fish", "-i"], setup)

    def test_it_never_builds_an_index(self):
        self.wend("--forget")
        self.assertEqual(self.wend("--complete", "-d", "flush").stdout, "words\n")
        self.assertIn("not built", self.wend("--status").stdout)

    def test_a_cut_list_adds_nothing_to_the_word(self):
        self.write("many.c", "".join(f"int reg_a{n}, reg_z{n};\n" for n in range(1500)))
        self.wend("--index")
        self.assertIn("reg_", self.wend("--complete", "-d", "reg_").stdout.splitlines())

    def test_names_that_a_shell_would_expand_are_not_offered(self):
        self.write("odd.c", "int flush$HOME;")
        self.wend("--index")
        self.assertEqual(self.wend("--complete", "-d", "flush").stdout, "words\nflush_cache\n")
