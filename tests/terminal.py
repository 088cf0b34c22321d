"""A program on a real pseudo-terminal, for tests and benchmarks. Unix only."""

import os
import select
import struct
import subprocess
import sys
import time
from pathlib import Path

import pyte

ROLLBOOK = str(Path(sys.executable).with_name("rollbook"))


class Terminal:
    def __init__(self, *command, size=(80, 24), **environment):
        import fcntl
        import pty
        import termios

        self._master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        inherited = {
            key: each for key, each in os.environ.items() if key not in ("COLUMNS", "LINES")
        }
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            command,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            start_new_session=True,
            env=inherited | {"TERM": "xterm-256color", "COLORTERM": "truecolor"} | environment,
        )
        os.close(slave)
        self.received = b""
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self._shown = 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._master)

    @property
    def cells(self):
        self._stream.feed(self.received[self._shown :])
        self._shown = len(self.received)
        screen = self._screen
        return [[screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines)]

    @property
    def screen(self):
        return "\n".join("".join(cell.data for cell in row) for row in self.cells)

    def send(self, keys):
        os.write(self._master, keys.encode())

    def read(self, seconds):
        """Whether anything arrived in time."""
        if not select.select([self._master], [], [], seconds)[0]:
            return False
        try:
            data = os.read(self._master, 1 << 16)
        except OSError:  # the program has ended
            return False
        self.received += data
        return bool(data)

    def wait_for(self, text, seconds=30):
        deadline = time.monotonic() + seconds
        while text not in self.screen:
            assert time.monotonic() < deadline, f"{text!r} never appeared in:\n{self.screen}"
            self.read(0.05)

    def seconds_to_bytes(self, text):
        """From the start. No screen is emulated meanwhile, as that would be timed too."""
        while text.encode() not in self.received:
            assert self.read(60), self.screen
        return time.perf_counter() - self.started

    def seconds_to_paint(self, keys, quiet=0.12):
        """From a key to the last byte of everything that it causes to be drawn."""
        while self.read(quiet):
            pass
        pressed = time.perf_counter()
        self.send(keys)
        assert self.read(60), f"{keys!r} drew nothing on:\n{self.screen}"
        painted = time.perf_counter()
        while self.read(quiet):
            painted = time.perf_counter()
        return painted - pressed

    def exit_code(self):
        while self.read(10):
            pass
        return self.process.wait(10)
