"""A small client of the Language Server Protocol, for the tests and for bench/lsp."""

import json
import os
import select
import subprocess
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import IO, Any

Json = Any


def frame(body: bytes) -> bytes:
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


class Refusal(Exception):
    """A request has had an error for its response."""

    def __init__(self, error: Json) -> None:
        super().__init__(error["message"])
        self.code = error["code"]


class Client:
    """It agrees to every request of the server's, and keeps all that it hears in `heard`."""

    def __init__(
        self,
        words: Sequence[str],
        cwd: Path,
        env: Mapping[str, str] | None = None,
        stderr: IO[bytes] | int | None = None,
        timeout_seconds: float = 60,
    ) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            words, cwd=cwd, env=env, stdin=pipe, stdout=pipe, stderr=stderr
        )
        assert self.process.stdin and self.process.stdout
        self.input, self.output = self.process.stdin, self.process.stdout
        self.timeout_seconds = timeout_seconds
        self.unread = bytearray()
        self.heard: list[Json] = []
        self.last_id = 0

    def write(self, data: bytes) -> None:
        self.input.write(data)
        self.input.flush()

    def send(self, **fields: Json) -> None:
        self.write(frame(json.dumps({"jsonrpc": "2.0", **fields}).encode()))

    def notify(self, method: str, params: Json = None) -> None:
        self.send(method=method, params=params or {})

    def begin(self, method: str, params: Json = None) -> int:
        """Send a request, and return its id."""
        self.last_id += 1
        self.send(id=self.last_id, method=method, params=params or {})
        return self.last_id

    def read_more(self) -> None:
        if not select.select([self.output], [], [], self.timeout_seconds)[0]:
            raise TimeoutError("the server is silent")
        if not (data := os.read(self.output.fileno(), 1 << 16)):
            raise EOFError("the server has ended")
        self.unread += data

    def receive(self) -> Json:
        while (end := self.unread.find(b"\r\n\r\n")) < 0:
            self.read_more()
        fields = dict(line.split(": ") for line in self.unread[:end].decode().split("\r\n"))
        start, length = end + 4, int(fields["Content-Length"])
        while len(self.unread) < start + length:
            self.read_more()
        message = json.loads(self.unread[start : start + length].decode())
        del self.unread[: start + length]
        if "method" in message and "id" in message:
            self.send(id=message["id"], result=None)
        return message

    def wait_for(self, fits: Callable[[Json], object]) -> Json:
        """The first message that fits, which is taken out of `heard`."""
        number = 0
        while True:
            if number == len(self.heard):
                self.heard.append(self.receive())
            if fits(self.heard[number]):
                return self.heard.pop(number)
            number += 1

    def finish(self, request_id: Json) -> Json:
        response = self.wait_for(lambda it: "method" not in it and it["id"] == request_id)
        if "error" in response:
            raise Refusal(response["error"])
        return response["result"]

    def request(self, method: str, params: Json = None) -> Json:
        return self.finish(self.begin(method, params))

    def initialize(self, root: Path, capabilities: Json = None, **more: Json) -> Json:
        params = {"processId": None, "rootUri": root.as_uri(), "capabilities": capabilities or {}}
        result = self.request("initialize", params | more)
        self.notify("initialized")
        return result

    def open(self, uri: str, text: str, language: str = "c") -> None:
        item = {"uri": uri, "languageId": language, "version": 0, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})

    def change(self, uri: str, *changes: Json) -> None:
        self.last_id += 1
        item = {"uri": uri, "version": self.last_id}
        self.notify("textDocument/didChange", {"textDocument": item, "contentChanges": changes})

    def close(self, uri: str) -> None:
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    def end(self) -> int:
        """Close its input, and return its exit status."""
        try:
            self.input.close()
            return self.process.wait(self.timeout_seconds)
        finally:
            self.process.kill()
            self.process.wait()
            self.output.close()


def replacement(start: tuple[int, int], end: tuple[int, int], text: str) -> Json:
    """A change for Client.change(), between two pairs of line and character."""
    ends = ({"line": line, "character": character} for line, character in (start, end))
    return {"range": dict(zip(("start", "end"), ends)), "text": text}
