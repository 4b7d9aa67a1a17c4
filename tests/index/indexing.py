"""What the tests of the index share."""

import os
import re
import shutil

from support import WEND, WendTest

CTAGS = shutil.which("ctags-universal") or shutil.which("ctags")
# Root reads and writes everything, unless it gives up the right to.
OBEYING_MODES = (
    ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
)


class IndexTest(WendTest):
    def holders(self, name, *arguments, **options):
        """The paths of the rows of `--refs`, in order, each once for each row."""
        return sorted(row["path"] for row in self.rows("--refs", name, *arguments, **options))

    def skipped(self):
        """What --status lists, as a dictionary from path to reason."""
        return dict(re.findall(r"^  (.*?): (.*)$", self.wend("--status").stdout, re.MULTILINE))

    def index_files(self, pattern="*"):
        return sorted(self.index_dir.glob("*/" + pattern))

    def commit_all(self, cwd=None):
        self.git("init", "-q", cwd=cwd)
        self.git("add", ".", cwd=cwd)
        self.git("commit", "-qm", "all", cwd=cwd)

    def write_script(self, name, text):
        script = self.write(self.top / name, text)
        script.chmod(0o755)
        return str(script)

    def wend_obeying_modes(self, *arguments, **options):
        if self.command(*OBEYING_MODES, "true", status=None).returncode != 0:
            self.skipTest("root cannot give up its rights here")
        return self.command(*OBEYING_MODES, WEND, *arguments, **options)

    def write_module(self, number, version=0):
        """A file that defines `shared`, and names that say which file and version it is."""
        lines = (f"int v{version}_f{number}_{i}(void) {{ return shared; }}" for i in range(20))
        self.write(f"d{number % 5}/f{number}.c", "static int shared;\n" + "\n".join(lines))

    def answers(self, *arguments):
        """Output that depends on every table of the index."""
        questions = (("--symbols", "v"), ("--refs", "shared"))
        return [self.wend(*arguments, *question, status=(0, 1)).stdout for question in questions]

    def clean_answers(self):
        clean = self.top / "clean"
        answers = self.answers("--index-dir", clean)
        shutil.rmtree(clean)
        return answers
