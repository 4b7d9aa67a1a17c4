"""Print "USE DEFINITION...", each as PATH:LINE:COL, for the names in a self-contained crate.

    python3 label_rust.py LIB_RS [RUSTDOC_OPTION...]

rustdoc links each name in its listings to the lines of the definition, where the name is sought.
"""

import html
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Iterator

LINE = re.compile(r"<a href=#(\d+) id=\d+[^>]*>\d+</a>(.*)")
LINK = re.compile(r'<a [^>]*?href="([\w./]*)#(\d+)(?:-(\d+))?">(\w+)</a>')


def labels(page: Path, pages: Path, sources: Path) -> Iterator[str]:
    def source_of(listing: Path) -> Path:
        return sources / listing.resolve().relative_to(pages).with_suffix("")

    for number, markup in LINE.findall(page.read_text()):
        for link in LINK.finditer(markup):
            file, first, last, name = link.groups()
            before = html.unescape(re.sub("<.*?>", "", markup[: link.start()]))
            use = f"{source_of(page)}:{number}:{len(before.encode()) + 1}"
            target = source_of(page.parent / file if file else page)
            lines = target.read_bytes().split(b"\n")
            for line in range(int(first), int(last or first) + 1):
                found = re.finditer(rf"\b{name}\b".encode(), lines[line - 1])
                places = [f"{target}:{line}:{each.start() + 1}" for each in found]
                if places:
                    if use != places[0] and name not in ("self", "Self"):
                        yield " ".join([use, *places])
                    break


def main() -> None:
    library = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as output:
        options = ["-Zunstable-options", "--generate-link-to-definition", "--crate-name=c"]
        subprocess.run(
            ["rustdoc", library, *options, "--document-private-items", "-o", output, *sys.argv[2:]],
            env={**os.environ, "RUSTC_BOOTSTRAP": "1"},
            check=True,
        )
        pages = Path(output, "src", "c").resolve()
        for page in sorted(pages.rglob("*.rs.html")):
            for label in labels(page, pages, library.parent):
                print(label)


if __name__ == "__main__":
    main()
