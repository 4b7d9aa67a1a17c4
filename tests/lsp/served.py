"""What the tests of the language server share. Places are `PATH:LINE:COL`, as everywhere."""

import os
import time
from urllib.parse import unquote_to_bytes

from support import TIMEOUT_SECONDS, WEND, WendTest

from lsp.client import Client, Refusal

UTF8 = {"general": {"positionEncodings": ["utf-32", "utf-8", "utf-16"]}}


class ServedTest(WendTest):
    def spawn(self, *options, cwd=None):
        """Start a server. When the test ends, it must end cleanly with its input."""
        complaints = self.top / f"stderr{len(list(self.top.glob('stderr*')))}"
        with complaints.open("wb") as stderr:
            words = [WEND, "--lsp", *options]
            self.client = Client(words, cwd or self.home, self.env, stderr, TIMEOUT_SECONDS)
        self.addCleanup(self.check_end, self.client, complaints)
        return self.client

    def check_end(self, client, complaints):
        status = client.end()
        self.assertEqual(complaints.read_text(), "")
        self.assertIn(status, (0, 1))

    def serve(self, *options, capabilities=UTF8, root=None):
        """Index the tree, start a server for it, and return the server's capabilities."""
        self.wend("--index")
        return self.spawn(*options).initialize(root or self.tree, capabilities)["capabilities"]

    def uri(self, path):
        return (self.tree / path).as_uri()

    def document(self, path):
        return {"textDocument": {"uri": self.uri(path)}}

    def at(self, marker):
        path, line, column = self.places(marker)[0].rsplit(":", 2)
        position = {"line": int(line) - 1, "character": int(column) - 1}
        return self.document(path) | {"position": position}

    def place(self, uri, span):
        path = os.fsdecode(unquote_to_bytes(uri.removeprefix("file://")))
        path = path.removeprefix(f"{self.tree}/")
        return f"{path}:{span['start']['line'] + 1}:{span['start']['character'] + 1}"

    def ask(self, what, marker, **more):
        return self.client.request("textDocument/" + what, self.at(marker) | more)

    def found(self, what, marker, **more):
        return [self.place(it["uri"], it["range"]) for it in self.ask(what, marker, **more)]

    def assert_leads(self, what, marker, *markers, **more):
        self.assertEqual(self.found(what, marker, **more), self.places(*markers))

    def type_in(self, path, text):
        """Open a file with this text, whose markers count, and leave the disk as it is."""
        scratch = self.top / "typed"
        text = self.write(scratch, text).read_text()
        for places in self.markers.values():
            places[:] = [place for place in places if not place.startswith(f"{path}:")]
            places[:] = [place.replace(f"{scratch}:", f"{path}:") for place in places]
        self.client.open(self.uri(path), "")
        self.client.change(self.uri(path), {"text": text})

    def fault_of(self, request_id):
        with self.assertRaises(Refusal) as caught:
            self.client.finish(request_id)
        return caught.exception.code

    def told(self):
        """The next line that the user is shown."""
        message = self.client.wait_for(lambda it: it.get("method") == "window/showMessage")
        return message["params"]["message"]

    def until(self, holds):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not holds():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.02)
