"""What the tests of changes share: commits, and a small C program that is edited at random."""

import random

from support import WendTest


class Program:
    """Functions, macros and structs in a few files. `edit()` says what it has done to each."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.serial = 0
        self.files = {path: {} for path in ("a.c", "b.c", "lib/c.c", "lib/d.h")}
        for path in list(self.files) * 6:
            self.add(path)

    def add(self, path):
        self.serial += 1
        name = f"{self.random.choice('fffms')}{self.serial}"
        items = list(self.files[path].items())
        body = [self.statement(name) for _ in range(self.random.randint(1, 6))]
        items.insert(self.random.randint(0, len(items)), (name, body))
        self.files[path] = dict(items)
        return name

    def functions(self):
        return [name for items in self.files.values() for name in items if name[0] == "f"]

    def statement(self, name):
        self.serial += 1
        if name[0] == "s":
            return f"int field{self.serial};"
        return f"{self.random.choice(self.functions() or ['outside'])}({self.serial});"

    def edit(self):
        done = {}
        for path in self.random.choices(list(self.files), k=4):
            untouched = [name for name in self.files[path] if name not in done]
            change = self.random.choice(["added", "changed", "changed", "removed"])
            if change == "added" or len(untouched) < 2:
                done[self.add(path)] = "added"
                continue
            name = self.random.choice(untouched)
            done[name] = change
            body = self.files[path][name]
            if change == "removed":
                del self.files[path][name]
            else:
                at = self.random.randint(0, len(body))
                body[at:at + self.random.randint(0, 1)] = [self.statement(name)]
        return done

    def text(self, path):
        parts = ['#include "lib/d.h"\n'] if path.endswith(".c") else []
        for name, body in self.files[path].items():
            lines = "".join(f"    {line}\n" for line in body)
            parts.append(
                {
                    "f": f"int {name}(int n)\n{{\n{lines}    return n;\n}}\n",
                    "s": f"struct {name} {{\n{lines}}};\n",
                    "m": f"#define {name}(n) \\\n" + lines.replace("\n", " \\\n") + "    (n)\n",
                }[name[0]]
            )
        return "\n".join(parts)


class HistoryTest(WendTest):
    def setUp(self):
        super().setUp()
        self.git("init", "-q")

    def commit(self, subject="change"):
        """Commit everything, and return the hash."""
        self.git("add", "-A")
        self.git("commit", "-qm", subject)
        return self.git("rev-parse", "HEAD").stdout.strip()

    def save(self, program):
        for path in program.files:
            file = self.tree / path
            if not file.exists() or file.read_text() != program.text(path):
                self.write(path, program.text(path))

    def changes(self, *arguments, **options):
        """From each row's name to its change."""
        rows = self.rows(*arguments, **options)
        found = {row["name"]: row["change"] for row in rows}
        self.assertEqual(len(found), len(rows))
        return found
