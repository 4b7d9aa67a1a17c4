"""Each request's answer, on a tree that does not change."""

from support import place_of

from lsp.served import UTF8, ServedTest

RICH = UTF8 | {
    "textDocument": {
        "hover": {"contentFormat": ["markdown", "plaintext"]},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
    }
}


class C(ServedTest):
    def setUp(self):
        super().setUp()
        self.write(
            "lib/pipe.h",
            """
            /* Room for ``` bytes. */
            #define @room:ROOM (1 << 4)
            #define TWICE(n) ((n) * 2)
            struct @pipe:pipe { int @size:size; int (*@hook:hook)(struct pipe *); };
            struct file { int size; };
            /* Empties it. */
            int @declared:drain(struct pipe *p);
            """,
        )
        self.write(
            "lib/pipe.c",
            """
            #include "pipe.h"
            int @drain:drain(struct pipe *p)
            {
                return p->@cleared:size = 0;
            }
            struct pipe usual = { .hook = @stored:drain };
            """,
        )
        self.write(
            "main.c",
            """
            #include "@path:lib/pipe.h"
            #include <stdio.h>
            int @run:run(struct pipe *p, struct file *f)
            {
                @p:p->@written:size = @twice:TWICE(@use:ROOM) + f->size; /* @mention:size */
                @call:drain(p);
                return @again:drain(p) + p->@read:size@after:;
            }
            int @poke:poke(struct pipe *p) { return p->@through:hook(p); }
            #if 0
            int dead;

            #endif
            #ifdef FAST
            long @fast:fast;
            #endif
            """,
        )

    def test_each_kind_of_jump(self):
        self.serve()
        self.assert_leads("definition", "@call", "@drain")
        self.assert_leads("definition", "@read", "@size")
        self.assert_leads("definition", "@after", "@size")
        self.assert_leads("definition", "@path", "lib/pipe.h:1:1")
        self.assert_leads("declaration", "@call", "@declared")
        self.assert_leads("declaration", "@read", "@size")
        self.assert_leads("typeDefinition", "@p", "@pipe")
        self.assert_leads("implementation", "@through", "@drain")
        self.assert_leads("definition", "main.c:4:1")
        self.assertIsNone(self.ask("definition", "main.c:99:1"))

    def test_references_are_those_of_the_command_line(self):
        self.serve()
        for marker in ("@read", "@call", "@p", "@path"):
            found = self.found("references", marker, context={"includeDeclaration": True})
            self.assertEqual(found, [place_of(row) for row in self.rows("--refs", marker)])
        uses = ("@cleared", "@written", "@read")
        self.assert_leads("references", "@size", *uses, context={"includeDeclaration": False})

    def test_highlights_tell_reads_from_writes_and_stay_in_the_file(self):
        self.serve()
        marks = self.ask("documentHighlight", "@read")
        kinds = [(self.place(self.uri("main.c"), it["range"]), it["kind"]) for it in marks]
        self.assertEqual(kinds, list(zip(self.places("@written", "@read"), (3, 2))))
        span = marks[0]["range"]
        self.assertEqual(span["end"]["character"] - span["start"]["character"], len("size"))
        self.assertEqual(self.ask("documentHighlight", "@mention"), [])

    def test_hover(self):
        self.serve(capabilities=RICH)
        expected = {
            "@call": ["```c\nint drain(struct pipe *p)\n```", "`lib/pipe.c:2`", "Empties it."],
            "@read": ["member `pipe.size`", "Type: `int`"],
            "@p": ["argument `p`", "Type: `struct pipe *`"],
            "@use": ["Value: `16 (0x10, bit 4)`", "````c\n/* Room for ``` bytes. */\n````"],
            "@twice": ["#define TWICE(n)", "Expands to:\n\n```c\n(((1 << 4)) * 2)\n```"],
            "@fast": ["Condition: `if FAST`"],
            "@path": ["`lib/pipe.h:1`"],
        }
        for marker, parts in expected.items():
            contents = self.ask("hover", marker)["contents"]
            self.assertEqual(contents["kind"], "markdown")
            for part in parts:
                self.assertIn(part, contents["value"])
        self.assertIsNone(self.ask("hover", "@mention"))

    def test_a_plain_client_gets_plain_text_and_flat_symbols(self):
        self.serve()
        contents = self.ask("hover", "@call")["contents"]
        self.assertEqual(contents["kind"], "plaintext")
        self.assertRegex(contents["value"], r"\Aint drain\(struct pipe \*p\)\n[^`]*\Z")
        symbols = self.client.request("textDocument/documentSymbol", self.document("lib/pipe.h"))
        members = [(it["containerName"], it["name"]) for it in symbols if it["kind"] == 8]
        self.assertEqual(members, [("pipe", "size"), ("pipe", "hook"), ("file", "size")])

    def test_symbols(self):
        self.serve(capabilities=RICH)
        symbols = self.client.request("textDocument/documentSymbol", self.document("lib/pipe.h"))
        tree = [(it["name"], [of["name"] for of in it.get("children", ())]) for it in symbols]
        expected = [("pipe", ["size", "hook"]), ("file", ["size"]), ("drain", [])]
        self.assertEqual(tree, [("ROOM", []), ("TWICE", []), *expected])
        first = self.client.request("workspace/symbol", {"query": "drn"})[0]
        self.assertEqual((first["name"], first["kind"]), ("drain", 12))
        location = first["location"]
        self.assertEqual([self.place(location["uri"], location["range"])], self.places("@drain"))
        self.assertGreater(len(self.client.request("workspace/symbol", {"query": ""})), 5)

    def calls(self, way, item):
        """The items of a level, and its calls as {place of the item: places of the calls}."""
        level = self.client.request(f"callHierarchy/{way}Calls", {"item": item})
        items = [call.get("from") or call["to"] for call in level]
        return items, {
            self.place(it["uri"], it["selectionRange"]): [
                self.place(call.get("from", item)["uri"], span) for span in call["fromRanges"]
            ]
            for it, call in zip(items, level)
        }

    def test_call_hierarchy(self):
        self.serve()
        run, poke, drain, hook = self.places("@run", "@poke", "@drain", "@hook")
        direct, through = self.places("@call", "@again"), self.places("@through")
        (item,) = self.ask("prepareCallHierarchy", "@call")
        self.assertEqual((item["name"], item["range"]["end"]["line"]), ("drain", 4))
        callers, calls = self.calls("incoming", item)
        self.assertEqual(calls, {run: direct, poke: through})
        self.assertEqual(self.calls("outgoing", callers[0])[1][drain], direct)
        pointers, calls = self.calls("outgoing", callers[1])
        self.assertEqual(calls, {hook: through})
        self.assertEqual(self.calls("outgoing", pointers[0])[1], {drain: []})

    def test_links(self):
        self.serve()
        (link,) = self.client.request("textDocument/documentLink", self.document("main.c"))
        self.assertEqual(link["target"], self.uri("lib/pipe.h"))
        self.assertEqual([end["character"] for end in link["range"].values()], [10, 20])

    def tokens(self, legend, way, **more):
        params = self.document("main.c") | more
        data = self.client.request("textDocument/semanticTokens/" + way, params)["data"]
        lines, line, column = (self.tree / "main.c").read_text().split("\n"), 0, 0
        for down, right, length, kind, bits in zip(*[iter(data)] * 5):
            line, column = line + down, right + (0 if down else column)
            marks = [name for bit, name in enumerate(legend["tokenModifiers"]) if bits >> bit & 1]
            text = lines[line][column : column + length]
            yield " ".join([text, legend["tokenTypes"][kind], *marks])

    def test_semantic_tokens(self):
        legend = self.serve()["semanticTokensProvider"]["legend"]
        tokens = list(self.tokens(legend, "full"))
        self.assertEqual(tokens[:2], ["run function declaration definition", "pipe struct"])
        self.assertEqual(
            tokens[-2:], ["int dead; comment inactive", "fast variable declaration definition"]
        )
        span = {"start": {"line": 4, "character": 0}, "end": {"line": 4, "character": 99}}
        self.assertEqual(
            ", ".join(self.tokens(legend, "range", range=span)),
            "p parameter, size property modification, TWICE macro, ROOM macro, f parameter, "
            "size property",
        )

    def test_it_advertises_what_it_answers_and_no_more(self):
        providers = {name.removesuffix("Provider") for name in self.serve() if "Provider" in name}
        expected = """definition declaration typeDefinition implementation references hover
            documentHighlight documentSymbol workspaceSymbol callHierarchy typeHierarchy
            documentLink semanticTokens"""
        self.assertEqual(providers, set(expected.split()))
        for method in ("textDocument/completion", "textDocument/rename", "$/anything"):
            self.assertEqual(self.fault_of(self.client.begin(method, self.at("@p"))), -32601)


class Classes(ServedTest):
    def relatives(self, way, item):
        items = self.client.request("typeHierarchy/" + way, {"item": item})
        return [self.place(it["uri"], it["selectionRange"]) for it in items]

    def test_cxx(self):
        self.write(
            "a.cc",
            """
            struct @shape:Shape { virtual int @area:area(); int @plus:operator+(int); };
            struct @box:Box : Shape { int area() override; };
            struct @cube:Cube : Box {};
            namespace geo { namespace { enum { @flat:FLAT = 3 }; } }
            int Box::@own:area() { return 1; }
            int sum(Box @b:b) { return b@sign:+1; }
            """,
        )
        self.serve(capabilities=RICH)
        (item,) = self.ask("prepareTypeHierarchy", "@b")
        self.assertEqual(self.relatives("supertypes", item), self.places("@shape"))
        self.assertEqual(self.relatives("subtypes", item), self.places("@cube"))
        self.assert_leads("implementation", "@area", "@own")
        self.assert_leads("implementation", "@shape", "@box")
        self.assert_leads("definition", "@sign", "@plus")
        symbols = self.client.request("textDocument/documentSymbol", self.document("a.cc"))
        names = [it["name"] for it in symbols]
        self.assertEqual(names, "Shape Box Cube geo Box::area sum".split())
        self.assertRegex(self.hover("@flat"), r"enumerator `geo::FLAT` at .*\nValue: `3`")

    def test_python(self):
        self.write("base.py", "class @base:Base:\n    def @go:go(self, far):\n        pass")
        self.write("app.py", "from base import Base\nclass @app:App(Base): pass\nApp().@use:go(1)")
        self.serve(capabilities=RICH)
        self.assert_leads("definition", "@use", "@go")
        self.assertIn("```python\ndef go(self, far):\n```", self.hover("@use"))
        (item,) = self.ask("prepareTypeHierarchy", "@app")
        self.assertEqual(self.relatives("supertypes", item), self.places("@base"))
        (item,) = self.ask("prepareCallHierarchy", "@use")
        (call,) = self.client.request("callHierarchy/incomingCalls", {"item": item})
        self.assertEqual((call["from"]["name"], call["from"]["kind"]), ("app.py", 1))
        above = self.client.request("callHierarchy/incomingCalls", {"item": call["from"]})
        self.assertEqual(above, [])

    def hover(self, marker):
        return self.ask("hover", marker)["contents"]["value"]


class Doubt(ServedTest):
    def setUp(self):
        super().setUp()
        self.write("a.c", '#include "b.h"\nint guess(void) { return unknown()->@maybe:size; }')
        self.write("b.h", "struct box { int @def:size; };\nstruct bag { int size; };")
        self.write("c.c", '#include "b.h"\nint f(struct box b) { return b.@sure:size; }')

    def test_sure_rows_come_first(self):
        self.serve()
        self.assert_leads("references", "@def", "@def", "@sure", "@maybe")
        self.assertIn("possibly the member", self.ask("hover", "@maybe")["contents"]["value"])

    def test_a_setting_leaves_possible_rows_out(self):
        self.write(self.home / ".config/wend/wendrc", "[lsp]\npossible = no")
        self.serve()
        self.assert_leads("references", "@def", "@def", "@sure")
        self.assert_leads("definition", "@maybe")
