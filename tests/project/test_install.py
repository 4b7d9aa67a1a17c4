"""`make install` puts a working wend and its files in their usual places."""

import os

from support import SOURCE_ROOT, WEND, WendTest

FIXED = """
    bin/wend share/wend/defaults.ini share/wend/vim/plugin/wend.vim share/wend/vim/autoload/wend.vim
    share/wend/vim/doc/wend.txt share/wend/vim/doc/tags share/bash-completion/completions/wend.bash
    share/zsh/site-functions/_wend share/fish/vendor_completions.d/wend.fish
""".split()


class Install(WendTest):
    def make(self, goal):
        """The files under the prefix after that goal."""
        prefix = self.top / "stage" / "prefix"
        variables = f"DESTDIR={prefix.parent}", "prefix=/prefix"
        self.command("make", "-C", os.path.dirname(WEND), goal, *variables)
        return {str(file.relative_to(prefix)) for file in prefix.rglob("*") if file.is_file()}

    def test_installs_runs_and_uninstalls(self):
        pages = SOURCE_ROOT.glob("man/*")
        manuals = [f"share/man/man{page.suffix[1]}/{page.name}" for page in pages]
        themes = [f"share/wend/themes/{theme.name}" for theme in SOURCE_ROOT.glob("themes/*")]
        self.assertEqual(self.make("install"), {*FIXED, *manuals, *themes})

        self.write("a.c", "int answer;")
        result = self.command(self.top / "stage/prefix/bin/wend", "answer")
        self.assertEqual(result.stdout, "a.c:1:5:int answer;\n")
        self.assertEqual(self.make("uninstall"), set())
