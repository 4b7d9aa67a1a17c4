"""A file of labels: gzipped JSON lines, a header and then one case a line.

It holds positions, names and the hashes of the files that they stand in, and no source text.
"""

import gzip
import hashlib
import json
from pathlib import Path
from typing import Any

Case = dict[str, Any]


def digest(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()[:8] if file.is_file() else ""


def files_needed(case: Case) -> set[str]:
    """Those of the question and of its right answers."""
    groups = [case.get("answers", ()), *case.get("expected", ())]
    return {case["path"], *case.get("yes", ()), *(path for group in groups for path, _ in group)}


def write(file: Path, tree: Path, header: dict[str, Any], cases: list[Case]) -> None:
    paths = set(header["parsed"])
    for case in cases:
        paths.update(files_needed(case), case.get("no", ()))
    header = header | {"hashes": {path: digest(tree / path) for path in sorted(paths)}}
    lines = "".join(json.dumps(row, separators=(",", ":")) + "\n" for row in [header, *cases])
    file.write_bytes(gzip.compress(lines.encode(), mtime=0))


def read(file: Path, tree: Path) -> tuple[list[Case], int, set[str]]:
    """The cases that still hold for this tree, how many do not, and the files that clang parsed."""
    with gzip.open(file, "rt") as lines:
        header, *cases = map(json.loads, lines)
    changed = {path for path, old in header["hashes"].items() if digest(tree / path) != old}
    kept = [case for case in cases if changed.isdisjoint(files_needed(case))]
    for case in kept:
        if "no" in case:
            case["no"] = {path: spots for path, spots in case["no"].items() if path not in changed}
    return kept, len(cases) - len(kept), set(header["parsed"]) - changed
