"""The rules that docs/architecture.md and docs/contributing.md set for the source."""

import re
import unittest

from support import SOURCE_ROOT

# A subfolder of a folder that is listed here is listed too. The files directly in such a folder
# come last, and join its subfolders together.
LAYERS = """
    base match config
    syntax/text syntax/c_lexer syntax/c_parser syntax/dialects syntax/table
    tree tags store index
    resolve/state resolve/includes resolve/preprocess resolve/rank
    resolve/languages resolve/macros resolve/c resolve/values
    resolve/api resolve/relations
    resolve
    query/core query/search query/calls query/answers
    query/finders query/unused query/traces query/changes
    query/browser
    query
    term
    ui/documents ui/background ui/list ui/history ui/pickers ui/state ui/actions ui/draw
    ui
    lsp
    cli
""".split()
USERS = {"yajl_parse.h": {"tree", "lsp"}, "yajl_gen.h": {"lsp"}, "pcre2.h": {"match"}}
USERS |= {"ini.h": {"config"}, "curses.h": {"term"}}
# `} Name;`, `typedef VEC(int) Name;` and `typedef bool Name(void *context);`
TYPEDEF = re.compile(r"^\} (\w+);|^typedef .*?(\w+);|^typedef \w+ \*?(\w+)\(", re.MULTILINE)
FILE_LINES_MAX = 600
SOURCES = sorted((SOURCE_ROOT / "src").rglob("*.[ch]"))


def layer_of(file):
    return str(file.parent.relative_to(SOURCE_ROOT / "src"))


def includes(pattern):
    for file in SOURCES:
        for found in re.findall(r"^\s*#\s*include\s*" + pattern, file.read_text(), re.MULTILINE):
            yield file, found


class Layout(unittest.TestCase):
    def test_every_folder_has_a_layer(self):
        self.assertEqual({layer_of(file) for file in SOURCES}, set(LAYERS))

    def test_a_folder_includes_only_folders_above_it(self):
        for file, path in includes(r'"(.*?)"'):
            allowed = LAYERS[: LAYERS.index(layer_of(file)) + 1]
            self.assertIn(path.rpartition("/")[0], allowed, f"{file} includes {path}")

    def test_each_library_stays_in_its_folders(self):
        found = {}
        for file, header in includes(r"<(?:\w+/)?(.*?)>"):
            header = header.replace("ncurses", "curses")
            if header in USERS:
                found.setdefault(header, set()).add(layer_of(file))
        self.assertEqual(found, USERS)

    def test_no_type_name_has_two_meanings(self):
        definers = {}
        for file in SOURCES:
            for name in {found[found.lastindex] for found in TYPEDEF.finditer(file.read_text())}:
                definers.setdefault(name, []).append(file)
        self.assertIn("Arena", definers)
        self.assertEqual({name: files for name, files in definers.items() if len(files) > 1}, {})

    def test_no_file_has_outgrown_its_job(self):
        long = [str(file) for file in SOURCES if file.read_text().count("\n") > FILE_LINES_MAX]
        self.assertEqual(long, [])

    def test_every_source_is_in_the_build(self):
        lists = [*SOURCE_ROOT.glob("src/*/files.am"), SOURCE_ROOT / "tests/unit/files.am"]
        listed = {word for file in lists for word in file.read_text().split()}
        units = [file.with_suffix("") for file in SOURCE_ROOT.glob("tests/unit/test_*.c")]
        names = {str(file.relative_to(SOURCE_ROOT)) for file in SOURCES + units}
        self.assertEqual(names - listed, set())
