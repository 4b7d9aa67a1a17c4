"""Unsaved buffers, changes on the disk, and the first index."""

import os
import random
import shutil

from support import place_of

from lsp.client import replacement
from lsp.served import UTF8, ServedTest

CTAGS = shutil.which("ctags-universal") or shutil.which("ctags")
STUB = "#ifdef OPT\nint opt(int n);\n#else\nstatic inline int opt(int n) { return 0; }\n#endif\n"


class Tree(ServedTest):
    def setUp(self):
        super().setUp()
        self.write("a.h", "int @old:old(void) { return 1; }")
        self.write("b.c", '#include "a.h"\nint f(void) { return @use:old() + @wanted:fresh(); }')


class Buffers(Tree):
    def test_what_was_just_typed_counts_and_never_reaches_the_index(self):
        self.serve()
        self.assert_leads("definition", "@use", "@old")
        saved = self.places("@old")
        self.type_in("a.h", "\nint @new:fresh(void) { return 2; }\nint @old:old(void) {}")
        self.type_in("new.c", '#include "a.h"\nint g(void) { return @typed:fresh(); }')
        self.assert_leads("definition", "@use", "@old")
        self.assert_leads("definition", "@wanted", "@new")
        self.assert_leads("references", "@new", "@new", "@wanted", "@typed")
        self.assertEqual(self.client.request("workspace/symbol", {"query": "fresh"})[0]["kind"], 12)
        self.assertEqual(self.rows("--no-update", "--def", "fresh"), [])
        self.client.close(self.uri("a.h"))
        self.assert_leads("definition", "@use", *saved)
        self.assert_leads("definition", "@wanted")

    def test_an_include_that_was_just_typed_changes_what_a_header_sees(self):
        self.write("one.h", "#define @one:SIZE 1")
        self.write("two.h", "#define @two:SIZE 2")
        self.write("via.h", '#include "one.h"')
        self.write("c.c", '#include "via.h"\nint n = @size:SIZE;')
        self.serve()
        self.assert_leads("definition", "@size", "@one")
        self.type_in("via.h", '#include "two.h"')
        self.assert_leads("definition", "@size", "@two")

    def test_in_other_languages_too(self):
        self.write("lib.rb", "def other\nend")
        self.write("app.rb", "@call:greet()")
        self.serve()
        self.assert_leads("definition", "@call")
        self.type_in("lib.rb", "\n\ndef @def:greet\nend")
        self.assert_leads("definition", "@call", "@def")

    def test_an_open_file_outweighs_the_disk(self):
        self.serve()
        self.client.open(self.uri("a.h"), (self.tree / "a.h").read_text())
        self.assert_leads("definition", "@use", "@old")
        (self.tree / "a.h").unlink()
        self.write("c.c", "int @new:fresh(void) {}")
        self.until(lambda: self.found("definition", "@wanted") == self.places("@new"))
        self.assert_leads("definition", "@use", "@old")

    def test_a_file_outside_the_tree(self):
        self.serve()
        path = str(self.top / "elsewhere.c")
        self.type_in(path, "int @def:n;\nint f(void) { return @n:n; }")
        self.assert_leads("definition", "@n", "@def")
        self.assertEqual(len(self.ask("documentHighlight", "@n")), 2)

    def test_a_request_sees_the_text_as_it_was_when_it_was_sent(self):
        self.serve()
        self.client.open(self.uri("a.h"), (self.tree / "a.h").read_text())
        pending = []
        for _ in range(40):
            self.client.change(self.uri("a.h"), replacement((0, 0), (0, 0), "\n"))
            pending.append(self.client.begin("textDocument/references", self.at("@use")))
            pending.append(self.client.begin("textDocument/definition", self.at("@use")))
        lines = [self.client.finish(each)[0]["range"]["start"]["line"] for each in pending]
        self.assertEqual(lines, sorted([*range(1, 41)] * 2))

    def test_random_edits_give_the_answers_of_the_saved_text(self):
        lines = ["struct s { int x; };", "int x;", "#define x y", "#undef x", "int y; /* é😀 */"]
        lines += ["#if 0", "#endif", "int g(int x) { return x; }", "static int old(int n);", ""]
        self.write("b.c", '#include "a.h"\nint f(struct s *p) { return @a:x + p->@b:x; }')
        self.serve(capabilities={})
        self.client.open(self.uri("a.h"), "")
        text, draw = "", random.Random(1)

        def position(offset):
            above = text[:offset].split("\n")
            return len(above) - 1, len(above[-1].encode("utf-16-le")) // 2

        for _ in range(12):
            for _ in range(5):
                starts = [0] + [at + 1 for at, it in enumerate(text) if it in "\n😀"]
                start = draw.choice(starts)
                end, added = min(start + draw.choice([0, 0, 0, 1]), len(text)), draw.choice(lines)
                change = replacement(position(start), position(end), added + "\n")
                self.client.change(self.uri("a.h"), change)
                text = text[:start] + added + "\n" + text[end:]
                found = [self.found("references", marker) for marker in ("@a", "@b")]
            self.write("a.h", text.encode())
            for marker, places in zip(("@a", "@b"), found):
                rows = map(place_of, self.rows("--index-dir", self.tmp, "--refs", marker))
                self.assertEqual(*([it.rsplit(":", 1)[0] for it in of] for of in (places, rows)))

    def test_a_change_that_makes_no_sense_is_reported(self):
        self.serve()
        self.type_in("a.h", "\n\nint old(void) {}")
        self.client.change(self.uri("a.h"), replacement((2, 0), (1, 0), ""))
        self.assertIn("a.h is now read from the disk", self.told())
        self.assert_leads("definition", "@use", "a.h:1:5")


class Disk(Tree):
    def test_the_file_of_an_answer_is_checked(self):
        self.serve()
        self.assert_leads("definition", "@use", "@old")
        self.write("a.h", "\n\nint @old:old(void) { return 1; }")
        self.assert_leads("definition", "@use", "@old")

    def test_a_client_that_watches_files_is_asked_to_and_is_heard(self):
        watching = {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}}
        self.serve(capabilities=watching)
        self.client.wait_for(lambda it: it.get("method") == "client/registerCapability")
        self.assert_leads("references", "@old", "@old", "@use")
        self.write("c.c", '#include "a.h"\nint g(void) { return @more:old(); }')
        (self.tree / "b.c").unlink()
        changes = [{"uri": self.uri("c.c"), "type": 1}, {"uri": self.uri("b.c"), "type": 3}]
        self.client.notify("workspace/didChangeWatchedFiles", {"changes": changes})
        self.assert_leads("references", "@old", "@old", "@more")

    def test_a_file_that_was_saved_and_closed_is_indexed(self):
        self.serve()
        self.assert_leads("references", "@old", "@old", "@use")
        for put in (self.type_in, self.write):
            put("c.c", '#include "a.h"\nint g(void) { return @more:old(); }')
        self.client.close(self.uri("c.c"))
        self.assert_leads("references", "@old", "@old", "@use", "@more")

    def test_no_update_trusts_the_index(self):
        self.wend("--index")
        self.write("c.c", "int fresh(void) {}")
        self.spawn("--no-update").initialize(self.tree)
        self.assert_leads("references", "@wanted", "@wanted")


class FirstIndex(Tree):
    """Its ctags stops at the file that defines `held_up`, until the test lets it go on."""

    def setUp(self):
        super().setUp()
        self.write("c.c", "int @new:fresh(void) { return 2; }")
        self.write("d.c", "#include <net/e.h>\nint g(struct s *p) { return @opt:opt(p->@n:n); }")
        self.write("include/net/e.h", '#include "../f.h"')
        self.write("include/f.h", STUB + "struct s { int @member:n; };")
        self.write("g.c", "int @real:opt(int n) { return n; }")
        self.write("z.c", "int held_up(void) { return @held:stuck(); }")
        self.write("y.c", "int @stuck:stuck(void) { return 0; }")
        self.gate, self.started = self.top / "gate", self.top / "started"
        script = f"""
            #!/bin/sh
            case "$*" in *--filter*) ;; *) exec {CTAGS} "$@" ;; esac
            echo $$ >>{self.started}
            while read -r line; do
                while [ ! -e {self.gate} ] && grep -qs held_up -- "$line" </dev/null; do
                    touch {self.top}/holding && sleep 0.02 || exit
                done
                echo "$line"
            done | {CTAGS} "$@"
            """
        self.env["WEND_CTAGS"] = str(self.write(self.top / "ctags", script))
        os.chmod(self.env["WEND_CTAGS"], 0o755)
        self.addCleanup(self.gate.touch)
        shows = {"window": {"workDoneProgress": True}}
        shows["workspace"] = {"semanticTokens": {"refreshSupport": True}}
        self.spawn("--jobs=1").initialize(self.tree, UTF8 | shows)
        self.until((self.top / "holding").exists)

    def progress(self, kind):
        params = self.client.wait_for(
            lambda it: it.get("method") == "$/progress" and it["params"]["value"]["kind"] == kind
        )["params"]
        return params["token"]

    def test_answers_come_before_it_ends_and_a_slow_one_blocks_no_other(self):
        token = self.progress("begin")
        slow = [self.client.begin("textDocument/references", self.at("@stuck")) for _ in range(6)]
        self.assert_leads("definition", "@use", "@old")
        self.assert_leads("definition", "@wanted", "@new")
        self.assert_leads("definition", "@n", "@member")
        self.assertIn(*self.places("@real"), self.found("definition", "@opt"))
        for each in slow[:0:-1]:
            self.client.notify("$/cancelRequest", {"id": each})
            self.assertEqual(self.fault_of(each), -32800)
        self.assertFalse([it for it in self.client.heard if "result" in it or "'end'" in str(it)])
        self.gate.touch()
        found = [self.place(it["uri"], it["range"]) for it in self.client.finish(slow[0])]
        self.assertEqual(found, self.places("@stuck", "@held"))
        self.assertEqual(self.progress("end"), token)
        self.client.wait_for(lambda it: it.get("method") == "workspace/semanticTokens/refresh")

    def test_it_ends_meanwhile_and_leaves_no_ctags(self):
        self.type_in("typed.c", "int @typed:typed;")
        self.assert_leads("definition", "@typed", "@typed")
        self.client.begin("textDocument/references", self.at("@stuck"))
        self.assertEqual(self.client.end(), 1)
        children = self.started.read_text().split()
        self.assertGreater(len(children), 1)
        self.assertEqual(self.command("ps", "-o", "pid=", *children, status=1).stdout, "")
