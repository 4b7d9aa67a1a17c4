"""A program on a pseudo-terminal, with the time at which its screen changed."""

import fcntl
import os
import re
import select
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests" / "screen"))
from emulator import Screen, Stream  # type: ignore[import]  # noqa: E402

PATIENCE_SECONDS = 60


class Console:
    def __init__(
        self, words: list[str], folder: Path, env: dict[str, str], errors: int | None = None
    ) -> None:
        self.screen = Screen(80, 24)
        self.stream = Stream(self.screen)
        self.bytes_read = 0
        self.master, self.slave = os.openpty()
        self.resize(80, 24)
        self.began = time.perf_counter()
        self.process = subprocess.Popen(
            words,
            cwd=folder,
            env={**os.environ, "TERM": "screen-256color", "LANG": "C.UTF-8", **env},
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave if errors is None else errors,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def resize(self, columns: int, lines: int) -> None:
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", lines, columns, 0, 0))

    def send(self, keys: str) -> None:
        self.began = time.perf_counter()
        os.write(self.master, keys.encode())

    def read(self, seconds: float) -> bytes:
        """What the program sends within that time, without putting it on the screen."""
        ready = select.select([self.master], [], [], seconds)[0]
        data = os.read(self.master, 65536) if ready else b""
        self.bytes_read += len(data)
        return data

    def shows(self, pattern: str) -> bool:
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        text = "\n".join("".join(row[x].data for x in range(self.screen.columns)) for row in rows)
        return re.search(pattern, text) is not None

    def wait_for(self, pattern: str) -> float:
        """The milliseconds from the last keys, or the start, to the output that shows `pattern`."""
        while time.perf_counter() < self.began + PATIENCE_SECONDS:
            data = self.read(1)
            arrived = time.perf_counter()
            self.stream.feed(data)
            if self.shows(pattern):
                return (arrived - self.began) * 1000
        raise TimeoutError(f"no {pattern} in:\n" + "\n".join(self.screen.display))

    def settle(self, quiet_seconds: float) -> None:
        while data := self.read(quiet_seconds):
            self.stream.feed(data)

    def unread_keys(self) -> int:
        return int(struct.unpack("i", fcntl.ioctl(self.slave, termios.FIONREAD, bytes(4)))[0])

    def cpu_ms(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rsplit(")", 1)[1].split()
        return (int(fields[11]) + int(fields[12])) * 1000 / os.sysconf("SC_CLK_TCK")

    def close(self) -> None:
        self.process.terminate()
        while self.process.poll() is None:
            self.read(0.05)
        os.close(self.master)
        os.close(self.slave)
