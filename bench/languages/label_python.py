"""Print "USE DEFINITION...", each as PATH:LINE:COL, for some names in Python files, as Jedi sees.

    python3 label_python.py ROOT FILE...
"""

import random
import sys
from pathlib import Path
from typing import Any

import jedi  # type: ignore

NAMES_PER_FILE = 20


def place(name: Any) -> str:
    return f"{name.module_path}:{name.line}:{name.column + 1}"


def main() -> None:
    root = Path(sys.argv[1]).resolve()
    project = jedi.Project(root, sys_path=[str(root)])
    for path in sys.argv[2:]:
        script = jedi.Script(path=Path(path).resolve(), project=project)
        uses = script.get_names(all_scopes=True, definitions=False, references=True)
        for use in random.Random(1).sample(uses, min(len(uses), NAMES_PER_FILE)):
            meant = script.goto(use.line, use.column, follow_imports=True)
            defined = [name for name in meant if name.type != "module" and name.line]
            if defined and all(root in name.module_path.parents for name in defined):
                # Jedi names the assignments that reach a use. Any other of the variable will do.
                twins = use.type == "statement" and script.get_references(
                    use.line, use.column, scope="file"
                )
                defined += [name for name in twins or [] if name.is_definition()]
                print(place(use), *map(place, defined))


if __name__ == "__main__":
    main()
