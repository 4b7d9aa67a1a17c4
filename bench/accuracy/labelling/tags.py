"""What ctags sees of a tree: the namesakes of a name, and where to look for a definition."""
import os
import subprocess
from collections import Counter, defaultdict
from typing import NamedTuple

CTAGS = [
    "ctags",
    "--quiet",
    "--options=NONE",
    "-R",
    "--languages=C,C++",
    "--langmap=C++:+.def.inc",
    "--kinds-C=+lzpx",
    "--kinds-C++=+lzpx",
    "--extras=-{anonymous}",
    "--excmd=number",
    "--fields=ks",
    "--sort=no",
    "--links=no",
]
LOCALS, DECLARATIONS = "lz", "px"


class Tag(NamedTuple):
    path: str
    line: int
    kind: str  # ctags' letter
    scope: str  # the innermost one, empty when it has no name


class Tags:
    def __init__(self, tree: str, cache: str, names: set[str], options: list[str]) -> None:
        if not os.path.exists(cache):
            subprocess.run([*CTAGS, *options, "-f", cache + ".partial", "."], cwd=tree, check=True)
            os.rename(cache + ".partial", cache)
        self.named: dict[str, list[Tag]] = defaultdict(list)
        self.locals: Counter[str] = Counter()
        with open(cache, errors="replace") as file:
            for row in file:
                name, _, rest = row.partition("\t")
                if name.startswith("operator "):
                    name = name.replace(" ", "")
                if name not in names:
                    continue
                path, line, kind, *scope = rest.rstrip("\n").split("\t")
                if kind in LOCALS:
                    self.locals[name] += 1
                    continue
                inner = scope[0].rpartition(":")[2] if scope else ""
                self.named[name].append(
                    Tag(path, int(line[:-2]), kind, "" if inner.startswith("__anon") else inner)
                )

    def namesakes(self, name: str, with_locals: bool) -> int:
        """Definitions of the name. Declarations count where a scope has more of those."""
        defined = Counter(tag.scope for tag in self.named[name] if tag.kind not in DECLARATIONS)
        declared = Counter(tag.scope for tag in self.named[name] if tag.kind in DECLARATIONS)
        declared[""] = min(declared[""], 1)  # C repeats its prototypes
        return (defined | declared).total() + (self.locals[name] if with_locals else 0)
