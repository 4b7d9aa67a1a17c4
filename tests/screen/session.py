"""The browser on a pseudo-terminal, seen through a terminal emulator.

Every check waits until the screen meets it, and fails with the screen if it never does.
Keys are sent at once. So before one that needs all of a List's rows, see its final count; and
before changing a file or sending a signal, let the browser rest().
"""

import contextlib
import fcntl
import os
import re
import select
import shutil
import struct
import subprocess
import termios
import time
from pathlib import Path

from emulator import Screen, Stream
from support import TIMEOUT_SECONDS, WEND, WendTest

HAS_THREAD_SANITIZER = b"__tsan_init" in Path(WEND).read_bytes()
PATIENCE_SECONDS = float(os.environ.get("WEND_TEST_PATIENCE", TIMEOUT_SECONDS / 3))
ENTER, ESC, TAB, BACKSPACE = "\r", "\x1b", "\t", "\x7f"
UP, DOWN, LEFT = "\x1bOA", "\x1bOB", "\x1bOD"


def ctrl(letter):
    return chr(ord(letter) & 0x1F)


class Session:
    """One program on a terminal of its own. `raw` holds all that it has sent."""

    def __init__(self, test, words, env=None, size=(80, 24), stdin=None):
        self.test = test
        self.raw = b""
        self.screen = Screen(*size)
        self.stream = Stream(self.screen)
        self.master, self.slave = os.openpty()
        self.resize(*size)
        self.modes_before = termios.tcgetattr(self.slave)
        merged = {**test.env, "TERM": "xterm-256color", **(env or {})}
        self.process = subprocess.Popen(
            words,
            cwd=test.tree,
            env={name: value for name, value in merged.items() if value is not None},
            stdin=self.slave if stdin is None else stdin,
            stdout=self.slave,
            stderr=self.slave,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(1, termios.TIOCSCTTY, 0),
        )
        test.addCleanup(self.close)

    def close(self):
        """Ends the program as a user's session would, so that the sanitizers have their say."""
        if self.master is not None and self.process.poll() is None:
            self.process.terminate()
            try:
                self.until(self.has_ended_on_request, "the program's end")
                self.wait()
            finally:
                self.process.kill()
        self.hang_up()
        self.process.wait()
        self.test.assertNotRegex(self.raw.decode(errors="replace"), "Sanitizer|runtime error:")

    def has_ended_on_request(self):
        """ThreadSanitizer can lose a signal while threads come and go, so it is sent again."""
        if self.process.poll() is None and HAS_THREAD_SANITIZER and self.is_idle():
            self.process.terminate()
        return self.process.poll() is not None

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            os.close(self.slave)
        self.master = None

    def resize(self, columns, lines):
        self.screen.resize(lines, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", lines, columns, 0, 0))

    def read(self, seconds):
        if not select.select([self.master], [], [], seconds)[0]:
            return False
        data = os.read(self.master, 65536)
        self.raw += data
        self.stream.feed(data)
        return True

    def status(self):
        return Path(f"/proc/{self.process.pid}/status").read_text()

    def is_idle(self):
        """Is it asleep, with no thread at work? ThreadSanitizer has a thread of its own."""
        state, threads = re.search(r"(?s)State:\s+(\w).*Threads:\s+(\d+)", self.status()).groups()
        return state == "S" and int(threads) <= 1 + HAS_THREAD_SANITIZER

    def press(self, keys):
        os.write(self.master, keys if isinstance(keys, bytes) else keys.encode())
        return self

    def row(self, number):
        cells = self.screen.buffer[number % self.screen.lines]
        return "".join(cells[x].data for x in range(self.screen.columns)).rstrip()

    def text(self):
        return "\n".join(self.row(number) for number in range(self.screen.lines))

    def until(self, condition, what="the condition", seconds=PATIENCE_SECONDS):
        deadline = time.monotonic() + seconds
        while self.read(0) or not condition():
            if time.monotonic() > deadline:
                self.test.fail(f"waited in vain for {what}:\n{self.text()}")
            self.read(0.01)
        return self

    def see(self, *patterns):
        """Waits until the screen matches all these regular expressions at once."""
        return self.until(
            lambda: all(re.search(pattern, self.text(), re.M) for pattern in patterns), patterns
        )

    def miss(self, pattern):
        return self.until(lambda: not re.search(pattern, self.text(), re.M), f"no {pattern}")

    def at(self, marker, preview=False):
        """Waits until Source's cursor is at a marker, or at `PATH:LINE:COL`."""
        path, line, column = self.test.places(marker)[0].rsplit(":", 2)
        word = "preview" if preview else "(?<!preview)"
        return self.see(rf"\A {re.escape(path)} .*{word}  {line}:{column} ")

    def cell(self, context, word):
        """The first cell of `word` within the first `context` on the screen, or None."""
        for number in range(self.screen.lines):
            start = self.row(number).find(context)
            if start >= 0:
                return self.screen.buffer[number][start + context.index(word)]
        return None

    def styled(self, context, word, **wanted):
        """Waits until that word has these of pyte's attributes, or `dim`."""

        def has_style():
            cell = self.cell(context, word)
            return cell and all(
                getattr(cell, "strikethrough" if name == "dim" else name) == value
                for name, value in wanted.items()
            )

        return self.until(has_style, f"{word} in {context} to be {wanted}")

    def pause(self, seconds=0.05):
        """Waits until the browser's own thread has neither run nor sent anything for that long."""

        def has_paused():
            before = self.status()
            return not self.read(seconds) and self.status() == before

        return self.until(has_paused, "a pause")

    def rest(self, seconds=0.05):
        """Likewise, and until all background work has ended."""
        return self.until(lambda: self.is_idle() and self.pause(seconds).is_idle(), "rest")

    @contextlib.contextmanager
    def stalled(self):
        """Stops the output, as a slow link does. At its next paint the browser's own thread waits,
        while the others go on."""
        termios.tcflow(self.slave, termios.TCOOFF)
        try:
            yield
        finally:
            termios.tcflow(self.slave, termios.TCOON)

    def wait(self):
        """Waits for the program to end, and returns its status."""
        self.until(lambda: self.process.poll() is not None, "the program's end")
        while self.read(0):
            pass
        return self.process.returncode

    def assert_sane(self):
        """The terminal is as the program found it."""
        self.test.assertEqual(termios.tcgetattr(self.slave), self.modes_before)
        for mode in (b"1049", b"2004", b"1004"):
            on, off = (self.raw.rfind(b"\x1b[?" + mode + end) for end in (b"h", b"l"))
            self.test.assertGreater(off, on, mode)
        self.test.assertFalse(self.screen.cursor.hidden)


class GatedCtags:
    """With `env`, a browser can index nothing until the gate is opened."""

    def __init__(self, test):
        ctags = shutil.which("ctags-universal") or shutil.which("ctags")
        script = test.write(
            test.top / "gated-ctags", f'#!/bin/sh\nflock -s "$0" true\nexec {ctags} "$@"'
        )
        script.chmod(0o755)
        self.env = {"WEND_CTAGS": str(script), "WEND_CTAGS_SECONDS": str(TIMEOUT_SECONDS)}
        self.lock = script.open()
        test.addCleanup(self.open)
        fcntl.flock(self.lock, fcntl.LOCK_EX)

    def open(self):
        self.lock.close()


class BrowserTest(WendTest):
    def setUp(self):
        super().setUp()
        self.configure("")

    def start(self, *arguments, index=True, **options):
        """Opens the browser, on an index that is already built unless `index` is false."""
        if index:
            self.wend("--root", str(self.tree), "--index")
        words = [self.markers[word][0] if word in self.markers else word for word in arguments]
        return Session(self, [WEND, "--root", str(self.tree), *words], **options)

    def open(self, marker, *arguments, **options):
        """Opens the browser with the cursor at a marker."""
        return self.start(*arguments, marker, **options).at(marker)

    def configure(self, text, type_ahead_ms=60000):
        """However slow the machine, keys that are typed ahead wait for the one before."""
        text += f"\n[browser]\ntype-ahead-ms = {type_ahead_ms}"
        self.write(self.home / ".config" / "wend" / "wendrc", text)

    def write_queue(self):
        """A small C tree that most tests can share."""
        self.write(
            "queue.h",
            """
            struct queue {
                /* packets waiting */
                int @length_def:length;
                int limit;
            };
            struct other { int length; };
            int @push_decl:queue_push(struct queue *q);
            """,
        )
        self.write(
            "queue.c",
            """
            @include:#include "@header:queue.h"

            /* Adds one packet. */
            int @push_def:queue_push(struct queue *@q:q)
            @open:{
                @if:if (@q_use:q->@length_read:length == q->@limit:limit)
                    return -1;
                q->@length_write:length++;
                return 0;
            @close:}

            static int @idle:idle(struct other *o) { return o->@other_length:length; }
            """,
        )
        self.write(
            "app/main.c",
            """
            #include "../queue.h"
            static int @fill_def:fill(struct queue *q) { return @push_call:queue_push(q); }
            int @main:main(void)
            {
                struct queue q = {0};
                @fill_call:fill(&q);
                return q.@length_main:length + @unknown:queue_pusj();
            }
            """,
        )
