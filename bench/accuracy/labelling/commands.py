"""Reads a compile_commands.json."""

import json
import os
import shlex
from typing import NamedTuple

WRITES_A_FILE = ("-o", "-MF", "-MT", "-MQ")


class Command(NamedTuple):
    directory: str
    file: str
    words: list[str]


def read_commands(file: str, tree: str) -> dict[str, Command]:
    """The first command for each source file, by its path in the tree."""
    commands: dict[str, Command] = {}
    with open(file) as text:
        for entry in json.load(text):
            words = entry.get("arguments") or shlex.split(entry["command"])
            path = os.path.realpath(os.path.join(entry["directory"], entry["file"]))
            if os.path.exists(path):  # a generated file may not have been made
                command = Command(entry["directory"], path, words)
                commands.setdefault(path.removeprefix(tree + "/"), command)
    return commands


def flags_of(command: Command) -> list[str]:
    """Without the compiler, the source file, the warnings and the outputs."""
    return [
        word
        for before, word in zip(command.words, command.words[1:])
        if before not in WRITES_A_FILE
        and word not in (*WRITES_A_FILE, "-c")
        and not word.startswith(("-W", "-M"))
        and os.path.basename(word) != os.path.basename(command.file)
    ]
