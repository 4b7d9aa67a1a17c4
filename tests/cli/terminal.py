"""A program on a pseudo-terminal, for tests that need its bytes and not its screen."""

import fcntl
import os
import re
import select
import struct
import subprocess
import termios
import time

from support import TIMEOUT_SECONDS


class Terminal:
    def __init__(self, test, words, env=None):
        self.test = test
        self.output = ""
        self.master, slave = os.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        self.process = subprocess.Popen(
            words,
            cwd=test.tree,
            env={**test.env, "TERM": "xterm", **(env or {})},
            stdin=slave,
            stdout=slave,
            stderr=slave,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(slave)
        test.addCleanup(self.close)

    def close(self):
        os.close(self.master)
        self.process.kill()
        self.process.wait()

    def read(self, deadline):
        """Add to `output`. False once the program has closed the terminal."""
        if not select.select([self.master], [], [], max(0, deadline - time.monotonic()))[0]:
            self.test.fail(f"still waiting, after {self.output[-2000:]!r}")
        try:
            data = os.read(self.master, 65536)
        except OSError:
            return False
        self.output += data.decode(errors="replace")
        return bool(data)

    def send(self, keys):
        os.write(self.master, keys.encode())

    def expect(self, pattern):
        """Wait for output that matches, and drop it and all before it."""
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not (found := re.search(pattern, self.output)):
            self.test.assertTrue(self.read(deadline), f"no {pattern} in {self.output[-2000:]!r}")
        self.output = self.output[found.end():]
        return found

    def wait(self):
        """Read to the end, and return the exit status."""
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while self.read(deadline):
            pass
        return self.process.wait()
