"""Passing a client's input to its app, no faster than leaves time for everyone else."""

import asyncio
import time
from codecs import getincrementaldecoder

import asyncssh
from textual.constants import ESCAPE_DELAY
from textual.message import Message

from tui.internals.hosting import Hosted, InputParser, clamped
from tui.ssh.limits import Allowance, Limits

READ_BYTES = 1024
PASTE_END = "\x1b[201~"
#: In keys' worth of work.
READ_COST, RESIZE_COST = 1, 20
#: The app may fall this many events behind before it is waited for.
STRIDE = 8
#: One screen may keep the host busy for this share of the time, once its burst is spent.
BUSY_SHARE = 0.25


class Keyboard:
    """Input is never dropped for coming too fast: half a command could be another command."""

    def __init__(self, process: asyncssh.SSHServerProcess[bytes], app: Hosted, limits: Limits):
        self._process, self._app = process, app
        self._paste_limit, self._per_second = limits.paste_bytes, limits.input.per_second
        self._allowance = Allowance(limits.input)
        self._decode = getincrementaldecoder("utf-8")("replace").decode
        self._parser = InputParser()
        self._passed = 0
        self._slowed = False

    async def run(self) -> None:
        """Returns when the input has ended and had its effect."""
        unfinished, recent, pause = 0, "", None
        while (data := await self._read(pause)) != b"":
            if data is None:
                found, pause = self._parser.tick(), None
            else:
                text = self._decode(data)
                found, pause = self._parser.feed(text), ESCAPE_DELAY * 1.2
                recent = recent[-len(PASTE_END) :] + text
                unfinished = 0 if found else unfinished + len(data)
            if unfinished > self._paste_limit:
                await self._skip_paste(recent)
                unfinished = 0
            for event in found:
                await self._pass_on(event)
        await self._app.caught_up()

    async def _read(self, timeout: float | None) -> bytes | None:
        """None after `timeout` seconds of silence, and no bytes at the end."""
        while True:
            await self._pay(READ_COST)
            try:
                async with asyncio.timeout(timeout):
                    return await self._process.stdin.read(READ_BYTES)
            except TimeoutError:
                return None
            except asyncssh.TerminalSizeChanged as changed:
                self._app.resize_to(clamped(changed.width, changed.height))
                await self._pay(RESIZE_COST)
            except (asyncssh.BreakReceived, asyncssh.SignalReceived):
                continue
            except (asyncssh.Error, OSError):
                return b""

    async def _skip_paste(self, recent: str) -> None:
        self._warn(f"A paste is at most {self._paste_limit:,} bytes, so that one was left out.")
        self._parser = InputParser()
        while PASTE_END not in recent and (data := await self._read(2)):
            recent = recent[-len(PASTE_END) :] + self._decode(data)

    async def _pass_on(self, event: Message) -> None:
        self._app.receive(event)
        self._passed += 1
        await self._pay(1)
        if self._passed % STRIDE == 0:
            began = time.monotonic()
            await self._app.caught_up()
            await self._pay((time.monotonic() - began) * self._per_second / BUSY_SHARE)

    async def _pay(self, cost: float) -> None:
        self._allowance.spend(tokens=cost)
        if wait := self._allowance.wait():
            if not self._slowed:
                self._slowed = True
                self._warn("Input is coming faster than anyone types, so it is being slowed.")
            await asyncio.sleep(wait)

    def _warn(self, message: str) -> None:
        self._app.notify(message, severity="warning", markup=False)
