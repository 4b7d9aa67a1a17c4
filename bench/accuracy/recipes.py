"""The rows of trees.ini, and where each tree and its labels are kept."""

import configparser
import os
import shlex
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
CACHE = Path(os.environ.get("WEND_CORPUS_DIR") or Path.home() / ".cache" / "wend-corpus").resolve()


class Recipe(NamedTuple):
    """trees.ini describes the first six fields."""

    source: str
    needs: list[str]
    unpack: str
    commands: str
    options: list[str]
    libclang: str
    tree: Path
    build: Path  # outside the tree, so that wend finds no compile commands and no generated file
    labels: Path


def table() -> configparser.ConfigParser:
    rows = configparser.ConfigParser(interpolation=None)
    rows.read(HERE / "trees.ini")
    return rows


def named(name: str) -> Recipe:
    rows = table()
    if not rows.has_section(name):
        raise ValueError(f"{name} is not in trees.ini, which has {', '.join(rows.sections())}")
    tree = rows[name].get("tree", name)
    row = rows[tree]
    return Recipe(
        source=row.get("source", ""),
        needs=row.get("needs", "").split(),
        unpack=row.get("unpack", ""),
        commands=row["commands"],
        options=shlex.split(rows[name].get("options", "")),
        libclang=row.get("libclang", "libclang-14.so.1"),
        tree=CACHE / tree,
        build=CACHE / "builds" / tree,
        labels=CACHE / "labels" / f"{name}.jsonl.gz",
    )


def folder_of(tree: str) -> Path:
    """`tree` is a name in trees.ini, or a folder."""
    folder = named(tree).tree if table().has_section(tree) else Path(tree).resolve()
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder; prepare-tree fetches the trees of trees.ini")
    return folder
