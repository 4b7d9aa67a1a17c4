"""Positions, URIs, faulty messages, and the server's life."""

import os
import subprocess
import unittest

from support import IS_PORTABLE, TIMEOUT_SECONDS

from lsp.client import frame, replacement
from lsp.served import UTF8, ServedTest

LINE = "/* é€😀 */ int size; int f(void) { return size; }\n"


class Positions(ServedTest):
    def columns(self, path, character):
        found = self.client.request(
            "textDocument/references",
            self.document(path) | {"position": {"line": 0, "character": character}},
        )
        return [[end["character"] for end in it["range"].values()] for it in found]

    def test_they_are_utf16_unless_the_client_offers_utf8(self):
        self.write("a.c", LINE)
        for capabilities, name, at in (({}, "utf-16", 15), (UTF8, "utf-8", 20)):
            self.assertEqual(self.serve(capabilities=capabilities)["positionEncoding"], name)
            self.assertEqual(self.columns("a.c", at), [[at, at + 4], [at + 27, at + 31]])
            self.client.open(self.uri("a.c"), LINE)
            self.client.change(self.uri("a.c"), replacement((0, at - 8), (0, at - 8), "xx"))
            self.assertEqual(self.columns("a.c", at + 2), [[at + 2, at + 6], [at + 29, at + 33]])

    def test_nested_ranges_on_one_line(self):
        self.write("a.c", "struct s { int é; /* 😀 */ int b; };")
        nests = {"textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": True}}}
        self.serve(capabilities=nests)
        (outer,) = self.client.request("textDocument/documentSymbol", self.document("a.c"))
        spans = [it["selectionRange"] for it in (outer, *outer["children"])]
        self.assertEqual([it["start"]["character"] for it in spans], [7, 15, 31])

    def test_a_file_is_counted_as_an_editor_would_decode_it(self):
        line = "/* é */ static int size;\r\n"
        self.write("latin.c", line.encode("latin-1"))
        self.write("bom.c", line.encode("utf-8-sig"))
        for capabilities, at in (({}, 19), (UTF8, 20)):
            self.serve(capabilities=capabilities)
            self.assertEqual(self.columns("latin.c", at), [[at, at + 4]])
            self.assertEqual(self.columns("bom.c", at), [[at, at + 4]])
            self.assertIn("/* é */", self.ask("hover", f"latin.c:1:{at + 1}")["contents"]["value"])

    def test_a_buffer_with_a_byte_order_mark_or_other_line_ends(self):
        self.serve(capabilities={})
        for end in ("\r\n", "\r"):
            self.client.open(self.uri("a.c"), f"\ufeffint size;{end}int n = {end}")
            self.client.change(self.uri("a.c"), replacement((1, 99), (1, 99), "size;"))
            self.assert_leads("references", "a.c:1:6", "a.c:1:6", "a.c:2:9")


class Uris(ServedTest):
    def test_odd_names(self):
        names = ["50% café/a b#?.c", "%41[1]*.c", "!a.c", os.fsdecode(b"caf\xe9.c")]
        self.write("main.c", "int @def:n;")
        for name in names:
            self.write(name, "extern int @use:n;")
        self.serve()
        self.assertCountEqual(self.found("references", "@def"), self.places("@def", "@use"))
        for place in self.places("@use"):
            self.assert_leads("definition", place, "@def")
            self.assertEqual(len(self.ask("documentHighlight", place)), 1)

    def test_an_open_file_keeps_the_spelling_of_the_client(self):
        self.write("main.c", "int f(void) { return @use:g(); }")
        self.serve()
        uri = f"file://localhost{self.tree}/caf%c3%a9 +.c"
        self.client.open(uri, "int g(void) {}")
        self.assertEqual(self.ask("definition", "@use")[0]["uri"], uri)

    def test_a_root_behind_a_link_keeps_it(self):
        self.write("a.h", "int n;")
        self.write("sub/a.c", '#include "../a.h"\nint m = @use:n;')
        self.write(".wendrc", "")
        link = self.top / "link"
        link.symlink_to(self.tree)
        self.serve(root=link / "sub")
        params = self.at("@use") | {"textDocument": {"uri": (link / "sub/a.c").as_uri()}}
        (found,) = self.client.request("textDocument/definition", params)
        self.assertEqual(found["uri"], (link / "a.h").as_uri())

    def test_what_is_no_file_has_no_answer(self):
        self.serve()
        for uri in ("untitled:Untitled-1", "file:///a%00b.c", "file:a.c"):
            self.client.open(uri, "int n;")
            params = self.at("a.c:1:5") | {"textDocument": {"uri": uri}}
            self.assertIsNone(self.client.request("textDocument/definition", params))
        missing = self.client.begin("textDocument/definition", self.at("gone.c:1:1"))
        self.assertEqual(self.fault_of(missing), -32803)


class Faults(ServedTest):
    def setUp(self):
        super().setUp()
        self.write("a.c", "int @def:n;\nint m = @use:n;")
        self.serve()

    def test_a_faulty_message_gets_one_error_and_the_next_its_answer(self):
        faults = [
            (frame(b"{]"), -32700),
            (frame(b""), -32700),
            (frame(b"[" * 100000), -32700),
            (frame(b'{"a":1} x'), -32700),
            (frame(b"[]"), -32600),
            (frame(b'{"method":"shutdown"}'), -32600),
            (frame(b'{"jsonrpc":"2.0","method":7}'), -32600),
            (frame(b'{"jsonrpc":"2.0","id":{},"method":"shutdown"}'), -32600),
            (b"Content-Length: -1\r\n\r\n{}", -32700),
            (b"Content-Length: 99999999999999999999999\r\n\r\n{}", -32700),
            (b"Content-Type: text\r\n\r\n{}", -32700),
            (b"Content-Type: a; charset=utf-16\r\n\r\n", -32700),
            (b"x" * 10000, -32700),
            (frame(b'"' + b"x" * (64 << 20) + b'"'), -32700),
        ]
        for data, code in faults:
            with self.subTest(data=data[:50]):
                self.client.write(data)
                self.assertEqual(self.fault_of(None), code)
                self.assert_leads("definition", "@use", "@def")
                self.assertEqual(self.client.heard, [])

    def test_a_length_that_falls_short_costs_only_that_message(self):
        self.client.write(b'Content-Length: 5\r\n\r\n{"jsonrpc":"2.0"}')
        self.assert_leads("definition", "@use", "@def")

    def test_a_message_may_come_in_pieces_with_other_fields(self):
        body = b'{"jsonrpc":"2.0","id":"a\\"b","method":"workspace/symbol","params":{"query":"m"}}'
        header = b"content-length:%d\r\nContent-Type: a/b; charset=utf8\r\n\r\n" % len(body)
        for byte in header + body:
            self.client.write(bytes([byte]))
        self.assertEqual(self.client.finish('a"b')[0]["name"], "m")

    def test_wrong_parameters(self):
        wrong = [{}, [1], self.document("a.c"), self.at("@use") | {"textDocument": {"uri": 1}}]
        for line in (-1, 0.5, "1", None):
            wrong.append(self.document("a.c") | {"position": {"line": line, "character": 0}})
        methods = ["textDocument/hover", "workspace/symbol", "callHierarchy/incomingCalls"]
        for params in wrong:
            for method in [*methods, "textDocument/semanticTokens/range"]:
                self.assertEqual(self.fault_of(self.client.begin(method, params)), -32602)
            for method in ("didOpen", "didChange", "didClose"):
                self.client.notify("textDocument/" + method, params)
            self.client.notify("$/cancelRequest", params)
        self.assert_leads("definition", "@use", "@def")


class Life(ServedTest):
    def wait(self):
        return self.client.process.wait(TIMEOUT_SECONDS)

    def test_in_order(self):
        self.spawn()
        self.client.open(self.uri("a.c"), "")
        self.assertEqual(self.fault_of(self.client.begin("workspace/symbol")), -32002)
        self.assertEqual(self.client.initialize(self.tree)["serverInfo"]["name"], "wend")
        self.assertEqual(self.fault_of(self.client.begin("initialize")), -32600)
        self.assertIsNone(self.client.request("shutdown"))
        self.assertEqual(self.fault_of(self.client.begin("workspace/symbol")), -32600)
        self.client.notify("exit")
        self.assertEqual(self.wait(), 0)

    def test_exit_without_shutdown(self):
        self.spawn().notify("exit")
        self.assertEqual(self.wait(), 1)

    @unittest.skipIf(IS_PORTABLE, "needs Linux")
    def test_it_ends_with_its_client_though_the_pipe_stays_open(self):
        with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as editor:
            self.spawn().initialize(self.tree, processId=editor.pid)
        self.assertEqual(self.wait(), 1)

    def test_the_tree_is_the_option_or_else_the_clients_or_else_the_working_directory(self):
        self.write("a.c", "int @def:n;")
        folders = [{"uri": self.tree.as_uri(), "name": "tree"}]
        for options, cwd, params in (
            (["--root", str(self.tree)], self.home, {}),
            ([], self.home, {"workspaceFolders": folders}),
            ([], self.tree, {"rootUri": None}),
        ):
            self.wend("--index")
            self.spawn(*options, cwd=cwd).initialize(self.tmp, **params)
            self.assertEqual(len(self.client.request("workspace/symbol", {"query": "n"})), 1)

    def test_what_goes_wrong_is_told(self):
        self.write("a.c", "int n;")
        self.write(".wendrc", "[index]\nspeed = 9")
        self.env["WEND_CTAGS"] = str(self.top / "no-ctags")
        refused = self.spawn().begin("initialize", {"rootUri": self.home.as_uri()})
        self.assertEqual(self.fault_of(refused), -32803)
        self.client.initialize(self.tree)
        self.assertIn("unknown setting 'speed'", self.told())
        self.assertIn("no-ctags", self.told())

    def test_options_that_do_not_fit(self):
        self.assertIn("takes no target", self.wend("--lsp", "a.c", status=2).stderr)
        self.assertIn("takes no --rev", self.wend("--lsp", "--rev", "HEAD", status=2).stderr)
